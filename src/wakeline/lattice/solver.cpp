#include "wakeline/lattice/solver.hpp"

#include "wakeline/lattice/flow_scan.hpp"
#include "wakeline/lattice/initial_state.hpp"
#include "wakeline/lattice/setup/body_links.hpp"

namespace wakeline::lattice {
namespace {

/// With less to do in a batch, a thread waits longer than it works.
constexpr std::int64_t min_cells_a_thread = 2048;

exec::Execution fitted_to(const Grid2& grid, exec::Execution execution) {
  const std::int64_t useful = grid.cell_count() / execution.ranks.count() / min_cells_a_thread;
  execution.threads = static_cast<int>(std::clamp<std::int64_t>(useful, 1, execution.threads));
  return execution;
}

/// The middle one of the indices that share the highest score.
int middle_of_largest(std::ptrdiff_t count, const std::function<double(int)>& score) {
  std::vector<int> best;
  double highest = -1;
  for (int index = 0; index < count; ++index) {
    const double value = score(index);
    if (value > highest) best.clear();
    highest = std::max(highest, value);
    if (value == highest) best.push_back(index);
  }
  return best[best.size() / 2];
}

}  // namespace

Solver::Solver(Model model, const exec::Execution& execution)
    : model_(std::move(model)),
      execution_(fitted_to(model_.grid, execution)),
      plan_(model_, execution_.ranks),
      drive_(model_, plan_),
      subdomain_(plan_, model_.precision, execution_),
      tallies_(std::size_t(Batch::max_steps) * plan_.tallies.size()) {
  if (plan_.fluid_cells == 0) {
    throw InputError({}, "the bodies fill the whole domain",
                     "check their sizes, and set hollow = true on one that holds the fluid");
  }
  for (const Body& body : model_.bodies) reaches_.push_back(reach(model_, body));
  feedback_.mass_made.resize(model_.bodies.size());
  readings_.bodies.resize(model_.bodies.size());
  readings_.probes.resize(model_.probes.size());

  const Rows owned = plan_.slab.owned();
  exec::for_each_band(execution_.threads, owned.count, [&](int first, int last) {
    InitialState initial(model_, plan_);
    for (int y = owned.first + first; y < owned.first + last; ++y) {
      subdomain_.write_row(y, initial.row(y));
    }
  });
  start();
}

void Solver::start_from(const std::function<void(int, Backend::Row&)>& row) {
  Backend::Row populations(model_.grid.cells[0]);
  for (int y = plan_.slab.owned().first; y < plan_.slab.owned().end(); ++y) {
    row(y, populations);
    subdomain_.write_row(y, populations);
  }
  start();
}

/// Each outlet cell's trend starts at its own outflow.
void Solver::start() {
  std::vector<double> trend(plan_.perimeter);
  Backend::Row row;
  int row_read = -1;
  for (const EdgeCell& cell : plan_.edge_cells.rows(plan_.slab.owned())) {
    if (plan_.edges[cell.side].rule != Edge::Rule::outlet) continue;
    if (std::exchange(row_read, cell.y) != cell.y) subdomain_.read_row(cell.y, row);
    const Side side = Side::numbered(cell.side);
    const Vector<double> momentum = moments(row[cell.x]).momentum;
    trend[cell.index] = -side.inward() * (side.axis == 0 ? momentum.x : momentum.y);
  }
  subdomain_.start(trend);
  if (model_.change_metrics) subdomain_.take_census(true);
}

Solver::State Solver::state() const {
  return {readings_, feedback_, last_tracked_step_, subdomain_.outlet_trend()};
}

void Solver::restore(const State& state, const std::function<void(Subdomain&)>& write_rows) {
  write_rows(subdomain_);
  subdomain_.start(state.outlet_trend);
  readings_ = state.readings;
  feedback_ = state.feedback;
  last_tracked_step_ = state.last_tracked_step;
  submitted_step_ = step();
}

bool Solver::advance(std::int64_t steps, const std::function<void(const Readings&)>& observe) {
  const std::size_t per_step = plan_.tallies.size();
  bool healthy = true;
  for (std::int64_t end = step() + steps; step() < end;) {
    while (submitted_step_ < end && std::ssize(batches_in_flight_) < subdomain_.queue_length()) {
      const int longest = subdomain_.batch_steps();
      const auto count = int(std::min(end - submitted_step_, longest - submitted_step_ % longest));
      subdomain_.submit(drive_.tabulate(submitted_step_, count, feedback_));
      batches_in_flight_.push_back(count);
      submitted_step_ += count;
    }
    const std::span tallies(tallies_.data(), batches_in_flight_.front() * per_step);
    batches_in_flight_.pop_front();
    subdomain_.collect(tallies);
    for (std::size_t first = 0; first < tallies.size(); first += per_step) {
      ++readings_.step;
      read_tallies(tallies.subspan(first, per_step));
      if (observe) observe(readings_);
      healthy = healthy && tallies[first + TallyLayout::unhealthy_cells] == 0;
    }
    if (!healthy) end = submitted_step_;
  }
  return healthy;
}

void Solver::read_tallies(std::span<const exec::Fixed> tallies) {
  const Units units = model_.units();
  const auto scalar = [&](int at) { return exec::from_fixed(tallies[at]); };
  const auto vector = [&](int at) { return Vec2{scalar(at), scalar(at + 1)}; };

  const double inflow = scalar(TallyLayout::inflow), outflow = scalar(TallyLayout::outflow);
  const double mean = feedback_.net_outflow.latest();
  feedback_.net_outflow.record(step(), mean + (outflow - inflow - mean) / outlet::memory);
  readings_.inflow = units.mass_flow() * inflow;
  readings_.outflow = units.mass_flow() * outflow;

  for (int body = 0; body < plan_.tallies.bodies; ++body) {
    const int at = TallyLayout::body(body);
    readings_.bodies[body] = {units.force() * vector(at),
                              units.torque() * reaches_[body] * scalar(at + 2)};
    Delayed& made = feedback_.mass_made[body];
    made.record(step(), made.latest() + scalar(at + 3));
  }
  for (int probe = 0; probe < plan_.tallies.probes; ++probe) {
    const int at = plan_.tallies.probe(probe);
    readings_.probes[probe] = {probe_velocity(probe, vector(at)),
                               units.gauge_pressure(scalar(at + 2))};
  }
}

/// On a body or a wall, the fluid moves with it.
Vec2 Solver::probe_velocity(int probe, Vec2 interpolated) const {
  const ProbeSite& site = plan_.probes[probe];
  if (!site.wall) return model_.units().speed() * site.surface_velocity.value_or(interpolated);
  const Boundary& wall = model_.boundaries[site.wall->number()];
  return wall.ramp_factor(time()) * wall.velocity(model_.probes[probe].at, time());
}

Inspection Solver::inspect(bool track_change) {
  track_change = track_change && model_.change_metrics && step() > last_tracked_step_;
  const std::vector<Census<double>> rows = subdomain_.take_census(track_change);
  Census<double> total;
  for (const Census<double>& row : rows) total.merge(row);

  const Units units = model_.units();
  const auto cells = static_cast<double>(plan_.fluid_cells);
  Inspection inspection{
      .kinetic_energy = units.speed() * units.speed() * total.speed_squared / (2 * cells),
      .mean_density = units.density * (1 + total.excess_density / cells),
      .max_mach = std::sqrt(total.max_speed_squared) / sound_speed};
  if (!std::isfinite(total.speed_squared)) inspection.max_mach = total.speed_squared;
  if (track_change) {
    const auto steps = static_cast<double>(step() - std::exchange(last_tracked_step_, step()));
    const auto rate = [&](double squares) { return std::sqrt(squares / cells) / steps; };
    inspection.change = {rate(total.ux_change) / model_.lattice_speed,
                         rate(total.uy_change) / model_.lattice_speed, rate(total.density_change)};
  }
  if (total.unhealthy_cells > 0) inspection.unhealthy_cell = worst_cell(rows);
  return inspection;
}

/// An instability spreads evenly from where it starts, so this looks in the middle of the damage.
Cell2 Solver::worst_cell(const std::vector<Census<double>>& census) const {
  const int y = middle_of_largest(
      std::ssize(census), [&](int row) { return std::min(census[row].unhealthy_cells, 1.0); });
  int x = 0;
  if (plan_.slab.owned().contains(y)) {
    Backend::Row row;
    subdomain_.read_row(y, row);
    x = middle_of_largest(std::ssize(row), [&](int column) {
      const Flow<double> flow = flow_after_collision(row[column], plan_.accelerations({column, y}));
      return unhealthy(flow) > 0 ? 1 : std::hypot(flow.velocity.x, flow.velocity.y);
    });
  }
  return {static_cast<int>(execution_.ranks.sum(x)), y};
}

void Solver::scan(const std::function<void(const FlowRow&)>& take) const {
  FlowScan scan(model_, plan_, take);
  subdomain_.gather<Populations<double>>([&](int y, const Backend::Row& row) { scan.add(y, row); });
}

}  // namespace wakeline::lattice
