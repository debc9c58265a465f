#include "wakeline/lattice/solver.hpp"

#include <xxhash.h>

#include "wakeline/lattice/cpu/cpu_backend.hpp"
#include "wakeline/lattice/flow_scan.hpp"
#include "wakeline/lattice/initial_state.hpp"
#include "wakeline/lattice/setup/body_links.hpp"

namespace wakeline::lattice {
namespace {

/// With less to do in a batch, a thread waits longer than it works.
constexpr std::int64_t min_cells_a_thread = 2048;

exec::Execution fitted_to(const Grid2& grid, exec::Execution execution) {
  execution.threads = static_cast<int>(
      std::clamp<std::int64_t>(grid.cell_count() / min_cells_a_thread, 1, execution.threads));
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

template <class T>
std::uint64_t hash_of(const std::vector<T>& values) {
  return XXH3_64bits(values.data(), values.size() * sizeof(T));
}

}  // namespace

Solver::Solver(Model model, const exec::Execution& execution)
    : model_(std::move(model)),
      plan_(model_),
      execution_(fitted_to(model_.grid, execution)),
      drive_(model_, plan_.edge_cells.all()),
      backend_(make_cpu_backend(plan_, model_.precision, execution_)),
      tallies_(std::size_t(Batch::max_steps) * plan_.tallies.size()) {
  for (const Body& body : model_.bodies) reaches_.push_back(reach(model_, body));
  readings_.bodies.resize(model_.bodies.size());
  readings_.probes.resize(model_.probes.size());
  initialise();
}

void Solver::initialise() {
  if (plan_.solid.fluid_cells() == 0) {
    throw InputError({}, "the bodies fill the whole domain",
                     "check their sizes, and set hollow = true on one that holds the fluid");
  }
  exec::for_each_band(execution_.threads, model_.grid.cells[1], [&](int first, int last) {
    InitialState initial(model_, plan_);
    for (int y = first; y < last; ++y) backend_->write_row(y, initial.row(y));
  });
  backend_->start(InitialState(model_, plan_).outlet_trend());
  if (model_.change_metrics) backend_->take_census(true);
}

void Solver::advance(std::int64_t steps, const std::function<void(const Readings&)>& observe) {
  const std::size_t per_step = plan_.tallies.size();
  for (const std::int64_t end = step() + steps; step() < end;) {
    const int count = static_cast<int>(std::min<std::int64_t>(end - step(), Batch::max_steps));
    const std::span tallies(tallies_.data(), count * per_step);
    backend_->advance(drive_.tabulate(step(), count, feedback_), tallies);
    for (int k = 0; k < count; ++k) {
      ++readings_.step;
      read_tallies(tallies.subspan(k * per_step, per_step));
      if (observe) observe(readings_);
    }
  }
}

void Solver::read_tallies(std::span<const exec::Fixed> tallies) {
  const Units units = model_.units();
  const auto scalar = [&](int at) { return exec::from_fixed(tallies[at]); };
  const auto vector = [&](int at) { return Vec2{scalar(at), scalar(at + 1)}; };

  const double inflow = scalar(TallyLayout::inflow), outflow = scalar(TallyLayout::outflow);
  feedback_.observe(step(), outflow - inflow);
  readings_.inflow = units.mass_flow() * inflow;
  readings_.outflow = units.mass_flow() * outflow;

  for (int body = 0; body < plan_.tallies.bodies; ++body) {
    const int at = TallyLayout::body(body);
    readings_.bodies[body] = {units.force() * vector(at),
                              units.torque() * reaches_[body] * scalar(at + 2)};
  }
  for (int probe = 0; probe < plan_.tallies.probes; ++probe) {
    const int at = plan_.tallies.probe(probe);
    readings_.probes[probe] = {
        units.speed() * plan_.probes[probe].surface_velocity.value_or(vector(at)),
        units.gauge_pressure(scalar(at + 2))};
  }
}

Inspection Solver::inspect(bool track_change) {
  track_change = track_change && model_.change_metrics && step() > last_tracked_step_;
  const std::vector<Census<double>> rows = backend_->take_census(track_change);
  Census<double> total;
  for (const Census<double>& row : rows) total.merge(row);

  const Units units = model_.units();
  const auto cells = static_cast<double>(plan_.solid.fluid_cells());
  Inspection inspection{
      .kinetic_energy = units.speed() * units.speed() * total.speed_squared / (2 * cells),
      .mean_density = units.density * (1 + total.excess_density / cells),
      .max_mach = std::sqrt(total.max_speed_squared) / sound_speed};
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
  Backend::Row row;
  read_populations(y, row);
  const int x = middle_of_largest(std::ssize(row), [&](int column) {
    const Flow<double> flow = flow_after_collision(row[column], plan_.accelerations({column, y}));
    return unhealthy(flow) > 0 ? 1 : std::hypot(flow.velocity.x, flow.velocity.y);
  });
  return {x, y};
}

void Solver::scan(const std::function<void(const FlowRow&)>& take) const {
  scan_flow(
      model_, plan_, [&](int y, Backend::Row& row) { read_populations(y, row); }, take);
}

void Solver::read_populations(int y, Backend::Row& row) const {
  backend_->read_row(y, row);
  for (int x = 0; x < std::ssize(row); ++x) {
    if (plan_.solid({x, y})) row[x] = {};
  }
}

std::uint64_t Solver::state_hash() const {
  std::vector<std::uint64_t> row_hashes(model_.grid.cells[1]);
  exec::for_each_band(execution_.threads, model_.grid.cells[1], [&](int first, int last) {
    Backend::Row row;
    for (int y = first; y < last; ++y) {
      read_populations(y, row);
      row_hashes[y] = hash_of(row);
    }
  });
  return hash_of(row_hashes);
}

}  // namespace wakeline::lattice
