#include "wakeline/run/simulation.hpp"

#include <fmt/format.h>

#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/run/summary.hpp"
#include "wakeline/run/water/water_engine.hpp"
#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {
namespace {

template <class Named>
int index_of(const std::vector<Named>& all, std::string_view name, std::string_view kind) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return int(found - all.begin());
  std::vector<std::string_view> names;
  std::ranges::transform(all, std::back_inserter(names), &Named::name);
  throw InputError({}, fmt::format("the case has no {} \"{}\"", kind, name),
                   fmt::format("use one of [{}]", fmt::join(names, ", ")));
}

exec::DeviceChoice choice_of(SimulationOptions::Device device) {
  if (device == SimulationOptions::Device::cpu) return exec::DeviceChoice::cpu;
  if (device == SimulationOptions::Device::cuda) return exec::DeviceChoice::cuda;
  return exec::DeviceChoice::automatic;
}

std::optional<Vec2> vector_of(const std::optional<std::array<double, 2>>& components) {
  return components ? std::optional(Vec2{*components}) : std::nullopt;
}

ProbeValues values_of(const lattice::Readings::Point& point) {
  return {point.velocity.x(), point.velocity.y(), point.pressure};
}

ProbeValues values_of(const wind::Readings::Point& point) {
  return {point.velocity.x(), point.velocity.y(), point.pressure, point.velocity.z()};
}

template <class Kind>
Kind& as(Engine& engine, std::string_view wanted) {
  if (auto* kind = dynamic_cast<Kind*>(&engine)) return *kind;
  throw InputError({}, fmt::format("a {} case has no {}", engine.definition().solver(), wanted),
                   "ask for what its solver has");
}

LatticeEngine& with_bodies(Engine& engine) { return as<LatticeEngine>(engine, "bodies"); }

/// Calls `read` with the engine's solver, lattice or wind.
template <class Read>
ProbeValues from_solver(Engine& engine, const Read& read) {
  return engine.definition().is_wind() ? read(dynamic_cast<WindEngine&>(engine).solver())
                                       : read(as<LatticeEngine>(engine, "sensors").solver());
}

void require_usable(const Engine& engine) {
  if (const auto& failure = engine.failure()) {
    throw UnusableError("the simulation failed and cannot be used again: " + *failure);
  }
}

/// For work on the flow itself. Once that has failed, nothing says how much of it was done.
void fail_closed(Engine& engine, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    engine.fail(error.what());
  }
  require_usable(engine);
}

}  // namespace

Simulation::Simulation(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}

Simulation::Simulation(const std::filesystem::path& case_file, const SimulationOptions& options) {
  const exec::Execution execution =
      exec::choose_execution({}, choice_of(options.device), options.threads).execution;
  engine_ = make_engine(read_case(case_file, options.overrides), execution);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Engine& Simulation::engine() const {
  require_usable(*engine_);
  return *engine_;
}

void Simulation::run(std::int64_t steps) {
  Engine& running = engine();
  if (steps < 0) {
    throw InputError({}, fmt::format("cannot run {} steps", steps), "a run only goes forward");
  }
  running.check_run(steps);  // here, where a refusal does no harm
  fail_closed(running, [&] { running.run(steps); });
  if (const auto& divergence = running.divergence()) throw DivergenceError(*divergence);
  if (const auto& limit = running.limit_reached()) throw InputError(*limit);
}

void Simulation::run_until(double seconds) {
  const double step = std::round(seconds / engine().definition().time_step());
  if (!(step >= double(steps()) && step < 0x1p53)) {
    throw InputError({}, fmt::format("cannot run until t = {}", seconds),
                     fmt::format("give a finite time from {} on", time()));
  }
  run(static_cast<std::int64_t>(step) - steps());
}

void Simulation::run_to_end() {
  run(std::max<std::int64_t>(engine().definition().timing.steps - steps(), 0));
}

void Simulation::set_body(std::string_view name, const BodyChange& change) {
  with_bodies(engine()).set_body(
      index_of(with_bodies(engine()).model().bodies, name, "body"),
      {vector_of(change.offset), vector_of(change.velocity), change.angular_velocity});
}

void Simulation::set_jet(std::string_view body, std::string_view jet, double flow_rate) {
  const std::vector<lattice::Body>& bodies = with_bodies(engine()).model().bodies;
  const int index = index_of(bodies, body, "body");
  with_bodies(engine()).set_jet(index, index_of(bodies[index].jets, jet, "jet"), flow_rate);
}

bool Simulation::send(const WaterEvent& event) {
  return as<WaterEngine>(*engine_, "events")
      .solver()
      .events()
      .push({water::Event::Kind(event.kind),
             double(event.id),
             {event.x, event.y},
             event.power,
             event.roll,
             event.azimuth});
}

std::int64_t Simulation::steps() const { return engine().step(); }

double Simulation::time() const { return engine().time(); }

Loads Simulation::loads(std::string_view body) const {
  const lattice::Solver& solver = with_bodies(engine()).solver();
  const BodyQuantity::Values values = BodyQuantity::of(
      solver.model(), solver.readings().bodies[index_of(solver.model().bodies, body, "body")]);
  return {values[BodyQuantity::fx], values[BodyQuantity::fy], values[BodyQuantity::torque],
          values[BodyQuantity::cd], values[BodyQuantity::cl]};
}

BodyState Simulation::body(std::string_view name) const {
  const lattice::Solver& solver = with_bodies(engine()).solver();
  const int index = index_of(solver.model().bodies, name, "body");
  const lattice::Readings::Load& load = solver.readings().bodies[index];
  BodyState state{linear_part(load.displacement).components, MotionQuantity::angle_of(load),
                  linear_part(load.velocity).components};
  if (const auto target = solver.pending(index)) {
    state.pending = {target->offset.components, target->velocity.components};
  }
  return state;
}

ProbeValues Simulation::probe(std::string_view name) const {
  if (const auto* water = dynamic_cast<WaterEngine*>(&engine())) {
    const std::vector<water::Probe>& probes = water->model().probes;
    const water::Sample sample = water->solver().sample(probes[index_of(probes, name, "probe")].at);
    return {sample.velocity.x(), sample.velocity.y(), sample.pressure};
  }
  return from_solver(engine(), [&](const auto& solver) {
    return values_of(solver.readings().probes[index_of(solver.model().probes, name, "probe")]);
  });
}

ProbeValues Simulation::sensor(std::string_view name) const {
  return from_solver(engine(), [&](const auto& solver) {
    return values_of(solver.readings().sensors[index_of(solver.model().sensors, name, "sensor")]);
  });
}

TurbineLoads Simulation::turbine(std::string_view name) const {
  const wind::Solver& solver = as<WindEngine>(engine(), "turbines").solver();
  const auto& loads =
      solver.readings().farm.loads[index_of(solver.model().turbines, name, "turbine")];
  return {loads.thrust, loads.torque, loads.power};
}

WaterPicture Simulation::picture() const {
  auto& water = as<WaterEngine>(engine(), "live picture");
  WaterPicture picture{water.model().grid.cells[0], water.model().grid.cells[1]};
  fail_closed(water, [&] { water.solver().paint(picture.pixels); });
  return picture;
}

std::string Simulation::summary() const {
  std::string text;
  fail_closed(engine(), [&] { text = summarise(*engine_); });
  return text;
}

}  // namespace wakeline
