#include "wakeline/lattice/solver.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/disturbance.hpp"
#include "wakeline/lattice/start/initial_state.hpp"

namespace wakeline::lattice {
namespace {

/// With less to do in a batch, a thread waits longer than it works.
constexpr std::int64_t min_cells_a_thread = 2048;

exec::Execution fitted_to(const Grid3& grid, exec::Execution execution) {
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

Solver::Solver(Model model, const exec::Execution& execution, const Solver* parent)
    : model_(std::move(model)),
      execution_(fitted_to(model_.grid, execution)),
      plan_(model_, execution_),
      side_tables_(model_, plan_, batch_),
      surface_tables_(model_, plan_, execution_.ranks),
      motion_tables_(model_, plan_,
                     [this](double time) {
                       return hydrostatic_at(time).gradient /
                              (-model_.density * model_.units().acceleration());
                     }),
      subdomain_(plan_, model_.precision, execution_),
      accumulators_(std::size_t(Batch::max_steps) * plan_.accumulators.size()),
      moving_bodies_(plan_.moving.initial_states),
      set_forces_(model_.forces.size()),
      applied_accelerations_(accelerations_at(model_, 0)) {
  if (plan_.fluid_cells == 0 && model_.setting.covered.empty()) {
    throw InputError({}, "the bodies fill the whole domain",
                     "check their sizes, and set hollow = true on one that holds the fluid");
  }
  for (const Body& body : model_.bodies)
    controls_.emplace_back().flow_rates.resize(body.jets.size());
  feedback_.mass_error.resize(model_.bodies.size());
  readings_.bodies.resize(model_.bodies.size());
  readings_.probes.resize(model_.probes.size());
  readings_.sensors.resize(model_.sensors.size());
  update_motion_readings();

  const auto start_of = [](const Solver* solver) {
    return solver != nullptr && solver->quiet_start_ ? &*solver->quiet_start_ : nullptr;
  };
  if (model_.quiet_start) quiet_start_.emplace(model_, plan_, start_of(parent));
  subdomain_.for_each_band([&](Rows rows) {
    InitialState initial(model_, plan_, start_of(this));
    for (int y = rows.first; y < rows.end(); ++y) subdomain_.write_row(y, initial.row(y));
  });
  if (model_.setting.covered.empty()) quiet_start_.reset();
  start();
}

void Solver::start_from(const std::function<void(int, Backend::Row&)>& row) {
  Backend::Row populations(subdomain_.row_size());
  for (int y = plan_.slab.owned().first; y < plan_.slab.owned().end(); ++y) {
    row(y, populations);
    subdomain_.write_row(y, populations);
  }
  start();
}

/// Each outlet cell's trend starts at its own outflow.
void Solver::start() {
  std::vector<double> trend(plan_.perimeter);
  for (int number = 0; number < model_.sides(); ++number) {
    if (!plan_.sides[number].is_outlet()) continue;
    const Side side = Side::numbered(number);
    const Block cells = cells_along(plan_.grid, side);
    const std::vector<Flow<double>> flows = subdomain_.sample(Window3::of(cells));
    for (const SideCell& cell : plan_.side_cells.rows(plan_.slab.owned())) {
      if (cell.side != number) continue;
      const Flow<double>& flow = flows[cells.place(cell.at)];
      const Vec3 after_collision =
          to_vec(flow.velocity) + 0.5 * to_vec(plan_.accelerations(cell.at));
      trend[cell.index] = -side.inward() * (1 + flow.excess_density) * after_collision[side.axis];
    }
  }
  subdomain_.start(trend, moving_bodies_);
  subdomain_.estimate_donors();
  if (model_.change_metrics) subdomain_.diagnose(true);
}

Solver::State Solver::state() const {
  return {readings_,      feedback_, last_tracked_step_, subdomain_.outlet_trend(),
          moving_bodies_, controls_, set_forces_};
}

void Solver::restore(const State& state, const std::function<void(Subdomain&)>& write_rows) {
  write_rows(subdomain_);
  subdomain_.start(state.outlet_trend, state.moving_bodies);
  moving_bodies_ = state.moving_bodies;
  controls_ = state.controls;
  for (int body = 0; body < plan_.accumulators.bodies; ++body) surface_tables_.mark_changed(body);
  readings_ = state.readings;
  feedback_ = state.feedback;
  last_tracked_step_ = state.last_tracked_step;
  set_forces_ = state.set_forces;
  apply_forces(step());
  submitted_step_ = step();
  halt_.reset();
}

void Solver::check_advance(std::int64_t steps) const {
  if (halt_ && !halt_->is_clean()) {
    throw Error("a moving body has failed, so the flow cannot go on");
  }
  for (std::size_t body = 0; body < controls_.size() && steps > 1; ++body) {
    if (!controls_[body].pending) continue;
    throw InputError({},
                     fmt::format("cannot run {} steps while body \"{}\" has a target", steps,
                                 model_.bodies[body].name),
                     "a target is for one step: run that one, then set the next");
  }
}

bool Solver::advance(std::int64_t steps, const std::function<void(const Readings&)>& observe) {
  check_advance(steps / model_.substeps());
  bool healthy = true;
  halt_.reset();
  quiet_start_.reset();
  for (std::int64_t end = step() + steps; step() < end;) {
    while (submit_batch(end)) {
    }
    if (batches_in_flight_.empty()) return false;
    halt_.reset();  // with these steps known, more may prove to be in range
    healthy &= collect_batch(observe);
    if (halt_) return false;
    if (!healthy) end = submitted_step_;
  }
  return healthy;
}

bool Solver::run_ahead(std::int64_t steps, const std::function<void(const Readings&)>& observe) {
  bool healthy = true;
  quiet_start_.reset();
  for (const std::int64_t end = submitted_step_ + steps; submitted_step_ < end;) {
    if (!submit_batch(end)) healthy &= collect_batch(observe);
  }
  return healthy;
}

bool Solver::catch_up(const std::function<void(const Readings&)>& observe) {
  bool healthy = true;
  while (!batches_in_flight_.empty()) healthy &= collect_batch(observe);
  return healthy;
}

/// Waits for the oldest batch, and commits its steps up to any halt. Returns whether they were
/// healthy.
bool Solver::collect_batch(const std::function<void(const Readings&)>& observe) {
  const std::size_t per_step = plan_.accumulators.size();
  const std::span accumulators(accumulators_.data(), batches_in_flight_.front() * per_step);
  batches_in_flight_.pop_front();
  subdomain_.collect(accumulators);
  bool healthy = true;
  for (std::size_t first = 0; first < accumulators.size(); first += per_step) {
    const AccumulatorReader reader(model_, plan_, accumulators.subspan(first, per_step),
                                   hydrostatic_at(double(step() + 1) * model_.units().time));
    halt_ = find_halt(reader);
    if (halt_) break;
    commit_step(reader);
    if (observe) observe(readings_);
    healthy = healthy && reader.count(AccumulatorLayout::unhealthy_cells) == 0;
  }
  return healthy;
}

/// No batch runs past a step that the health guard checks, so a run that diverges stops at the same
/// step on any number of ranks.
bool Solver::submit_batch(std::int64_t end) {
  if (submitted_step_ >= end || std::ssize(batches_in_flight_) == subdomain_.queue_length())
    return false;
  const int longest = subdomain_.batch_steps(), phase = int(submitted_step_ % guard::interval);
  // Batches in flight still read the old accelerations.
  if (!batches_in_flight_.empty() &&
      accelerations_in(submitted_step_ + 1) != applied_accelerations_)
    return false;
  batch_.done = submitted_step_;
  batch_.steps = int(std::min<std::int64_t>(
      {end - submitted_step_, guard::interval - phase, longest - phase % longest}));
  halt_ = motion_tables_.tabulate(controls_, moving_bodies_, int(submitted_step_ - step()), batch_);
  if (halt_) return false;
  apply_forces(submitted_step_ + 1);
  side_tables_.tabulate(feedback_);
  surface_tables_.tabulate(controls_, batch_);
  subdomain_.submit(batch_);
  batches_in_flight_.push_back(batch_.steps);
  submitted_step_ += batch_.steps;
  return true;
}

std::optional<Halt> Solver::find_halt(const AccumulatorReader& accumulators) const {
  for (const MovingBody& body : plan_.moving.bodies) {
    const auto found = [&](int accumulator) {
      return accumulators.count(body.accumulator + accumulator) > 0;
    };
    // A mesh has crevices that no user can fill in. A cell there is sealed off, and does no harm.
    if (found(MotionAccumulators::no_donor) && body.at_rest.kind != Hull::Kind::facets)
      return Halt{Halt::Reason::no_donor, body.index()};
    if (found(MotionAccumulators::too_fast)) return Halt{Halt::Reason::too_fast, body.index()};
  }
  return std::nullopt;
}

void Solver::commit_step(const AccumulatorReader& accumulators) {
  ++readings_.step;
  const double inflow = accumulators.large_sum(AccumulatorLayout::inflow),
               outflow = accumulators.large_sum(AccumulatorLayout::outflow);
  const double net_outflow = accumulators.large_sum(AccumulatorLayout::outflow_trend) - inflow;
  if (model_.has_interfaces() ||
      std::ranges::any_of(model_.bodies, [&](const Body& body) { return model_.is_leaky(body); })) {
    // Over four crossings of sound, the pressure returns as quickly as it can without overshoot.
    const double steps = 4 * std::ranges::max(model_.grid.cells) / sound_speed;
    feedback_.lasting_mismatch += (net_outflow - feedback_.lasting_mismatch) / steps;
  }
  feedback_.net_outflow.record(step(), net_outflow - feedback_.lasting_mismatch);
  readings_.inflow = model_.units().mass_flow() * inflow;
  readings_.outflow = model_.units().mass_flow() * outflow;

  for (int body = 0, mover = 0; body < plan_.accumulators.bodies; ++body) {
    const bool moves = model_.bodies[body].motion.has_value();
    if (moves) moving_bodies_[mover] = accumulators.state_of(plan_.moving.bodies[mover]);
    readings_.bodies[body] = accumulators.load_on(
        body,
        moves ? plan_.moving.bodies[mover].placement(moving_bodies_[mover]).turn : Rotation{});
    double mass = accumulators.large_sum(AccumulatorLayout::body(body) + BodySums::created_mass);
    if (moves) {
      const MovingBody& moving = plan_.moving.bodies[mover++];
      readings_.bodies[body].ledger = accumulators.ledger_of(moving);
      mass += accumulators.excess_mass_uncovered(moving);
      if (step() % model_.substeps() == 0) controls_[body].pending.reset();
    }
    Delayed& made = feedback_.mass_error[body];
    made.record(step(), made.latest() + mass);
  }
  update_motion_readings();

  const auto spin_of = [&](int body) {
    return controls_[body].spin_at(model_.bodies[body], time());
  };
  for (int i = 0; i < plan_.accumulators.probes; ++i) {
    readings_.probes[i] = accumulators.probe(i, time(), moving_bodies_, spin_of);
  }
  for (int i = 0; i < plan_.accumulators.sensors; ++i)
    readings_.sensors[i] = accumulators.sensor(i);
}

void Solver::update_motion_readings() {
  const Units units = model_.units();
  for (std::size_t mover = 0; mover < moving_bodies_.size(); ++mover) {
    Readings::Load& load = readings_.bodies[plan_.moving.bodies[mover].index()];
    load.attitude = moving_bodies_[mover].attitude;
    for (int i = 0; i < Dof::count; ++i) {
      load.displacement[i] = moving_bodies_[mover].displacement[i] * units.displacement(i);
      load.velocity[i] = moving_bodies_[mover].velocity[i] * units.displacement(i) / units.time;
    }
  }
}

void Solver::set_body(int body, const BodyChange& change) {
  controls_[body].change(model_, body, readings_, change);
  surface_tables_.mark_changed(body);
}

void Solver::set_jet(int body, int jet, double flow_rate) {
  const double most = surface_tables_.max_flow_rate(body, jet);
  if (!(std::abs(flow_rate) <= most)) {
    throw InputError({},
                     fmt::format("jet \"{}\" cannot blow {:g} m²/s",
                                 model_.bodies[body].jets[jet].name, flow_rate),
                     fmt::format("stay within ±{:g} m²/s, or use a lower lattice.speed", most));
  }
  controls_[body].flow_rates[jet] = flow_rate;
  surface_tables_.mark_changed(body);
}

void Solver::set_force(int force, const Vec3& acceleration) {
  set_forces_[force] = acceleration;
  apply_forces(step());
}

std::vector<Vec3> Solver::accelerations(double time) const {
  std::vector<Vec3> all = accelerations_at(model_, time);
  for (std::size_t n = 0; n < all.size(); ++n) all[n] = set_forces_[n].value_or(all[n]);
  return all;
}

HydrostaticPressure Solver::hydrostatic_at(double time) const {
  return hydrostatic_pressure(model_, accelerations(time), time);
}

/// The rows of a wavefront are at different steps, so a force cannot change at every step. It is
/// constant over each guard::interval, at its value in the middle.
std::vector<Vec3> Solver::accelerations_in(std::int64_t step) const {
  const std::int64_t first = (step - 1) / guard::interval * guard::interval + 1;
  return accelerations(
      step == 0 ? 0 : (double(first) + (guard::interval - 1) / 2.0) * model_.units().time);
}

void Solver::apply_forces(std::int64_t step) {
  std::vector<Vec3> wanted = accelerations_in(step);
  if (wanted == applied_accelerations_) return;
  applied_accelerations_ = std::move(wanted);
  plan_.accelerations = Accelerations(model_, applied_accelerations_);
  for (ProbeWeight& probe : plan_.probe_weights.to_change())
    probe.acceleration = plan_.accelerations(probe.at);
  plan_.interfaces.set_accelerations(model_, plan_.accelerations);
  subdomain_.copy_accelerations();
}

void Solver::disturb(double speed) {
  const std::vector<double> trend = subdomain_.outlet_trend();
  const Disturbance disturbance(model_, obstacles(), speed);
  subdomain_.for_each_band([&](Rows rows) { disturbance.add_to(subdomain_, rows); });
  subdomain_.start(trend, moving_bodies_);
}

Vec3 Solver::wall_velocity(int body, const Vec3& point) const {
  const Body& owner = model_.bodies[body];
  if (!owner.motion) return surface_tables_.velocity_at(body, controls_[body], point, time());
  const Readings::Load& now = readings_.bodies[body];
  const Vec3 pivot = owner.pivot() + linear_part(now.displacement);
  return owner.twist(now).at(point - (pivot - periods_in(pivot, model_.grid)));
}

std::vector<Solid> shapes_at(const Model& model, const Readings& readings) {
  std::vector<Solid> shapes;
  for (const Body& body : model.bodies) {
    const Readings::Load& now = readings.bodies[shapes.size()];
    shapes.push_back(body.motion ? body.shape.moved(body.placement(now, model.grid)) : body.shape);
  }
  return shapes;
}

Inspection Solver::inspect(bool track_change) {
  track_change = track_change && model_.change_metrics && step() > last_tracked_step_;
  const std::vector<Diagnostics<double>> rows = subdomain_.diagnose(track_change);
  Diagnostics<double> total;
  for (const Diagnostics<double>& row : rows) total.merge(row);

  const Units units = model_.units();
  auto cells = static_cast<double>(plan_.fluid_cells);
  for (int y = 0; y < model_.grid.cells[1] && !moving_bodies_.empty(); ++y)
    plan_.moving.for_each_covered(moving_bodies_, y, [&](const Cell3&) { --cells; });
  cells = std::max(cells, 1.0);
  Inspection inspection{
      .fluid_cells = cells,
      .kinetic_energy = units.speed() * units.speed() * total.speed_squared / (2 * cells),
      .mean_density = units.density * (1 + total.excess_density / cells),
      .compression = std::sqrt(total.excess_density_squared / cells),
      .max_mach = std::sqrt(total.max_speed_squared) / sound_speed};
  if (!std::isfinite(total.speed_squared)) inspection.max_mach = total.speed_squared;
  if (track_change) {
    const auto steps = static_cast<double>(step() - std::exchange(last_tracked_step_, step()));
    const auto rate = [&](double squares) { return std::sqrt(squares / cells) / steps; };
    inspection.change = {rate(total.ux_change) / model_.lattice_speed,
                         rate(total.uy_change) / model_.lattice_speed,
                         rate(total.uz_change) / model_.lattice_speed, rate(total.density_change)};
  }
  if (total.unhealthy_cells > 0) inspection.unhealthy_cell = worst_cell(rows);
  return inspection;
}

/// An instability spreads evenly from where it starts, so this looks in the middle of the damage.
Cell3 Solver::worst_cell(const std::vector<Diagnostics<double>>& diagnostics) const {
  const int y = middle_of_largest(std::ssize(diagnostics), [&](int row) {
    return std::min(diagnostics[row].unhealthy_cells, 1.0);
  });
  const Block row = all_cells(plan_.grid).layer(1, y);
  const std::vector<Flow<double>> flows = subdomain_.sample(Window3::of(row));
  const int place = middle_of_largest(std::ssize(flows), [&](int n) {
    if (flows[n].excess_density == excess_density_of_solids) return 0.0;
    return unhealthy(flows[n]) > 0 ? 1 : norm(to_vec(flows[n].velocity));
  });
  return row.cell_at(std::ptrdiff_t(execution_.ranks.sum(execution_.ranks.is_root() ? place : 0)));
}

}  // namespace wakeline::lattice
