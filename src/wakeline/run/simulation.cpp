#include "wakeline/run/simulation.hpp"

#include <fmt/format.h>

#include "wakeline/run/engine.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {
namespace {

template <class Named>
std::size_t index_of(const std::vector<Named>& all, std::string_view name, std::string_view kind) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return found - all.begin();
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

}  // namespace

struct __attribute__((visibility("hidden"))) Simulation::State {
  Engine engine;
};

Simulation::Simulation(const std::filesystem::path& case_file, const SimulationOptions& options) {
  const exec::Execution execution =
      exec::choose_execution({}, choice_of(options.device), options.threads).execution;
  state_.reset(new State{{read_case(case_file, options.overrides), execution}});
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::run(std::int64_t steps) {
  if (steps < 0) {
    throw InputError({}, fmt::format("cannot run {} steps", steps), "a run only goes forward");
  }
  Engine& engine = state_->engine;
  engine.run(steps);
  if (engine.divergence()) throw DivergenceError(*engine.divergence());
}

void Simulation::run_until(double seconds) {
  const double step = std::round(seconds / state_->engine.model().units().time);
  if (!(step >= double(steps()) && step < 0x1p53)) {
    throw InputError({}, fmt::format("cannot run until t = {}", seconds),
                     fmt::format("give a finite time from {} on", time()));
  }
  run(static_cast<std::int64_t>(step) - steps());
}

void Simulation::run_to_end() {
  run(std::max<std::int64_t>(state_->engine.definition().timing.steps - steps(), 0));
}

std::int64_t Simulation::steps() const { return state_->engine.step(); }

double Simulation::time() const { return state_->engine.solver().time(); }

Loads Simulation::loads(std::string_view body) const {
  const lattice::Solver& solver = state_->engine.solver();
  const BodyQuantity::Values values = BodyQuantity::of(
      solver.model(), solver.readings().bodies[index_of(solver.model().bodies, body, "body")]);
  return {values[BodyQuantity::fx], values[BodyQuantity::fy], values[BodyQuantity::torque],
          values[BodyQuantity::cd], values[BodyQuantity::cl]};
}

ProbeValues Simulation::probe(std::string_view name) const {
  const lattice::Solver& solver = state_->engine.solver();
  const auto& point = solver.readings().probes[index_of(solver.model().probes, name, "probe")];
  return {point.velocity.x(), point.velocity.y(), point.pressure};
}

std::string Simulation::summary() const { return summarise(state_->engine); }

}  // namespace wakeline
