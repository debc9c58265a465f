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

Simulation::Simulation(const std::filesystem::path& case_file, const SimulationOptions& options) {
  const exec::Execution execution =
      exec::choose_execution({}, choice_of(options.device), options.threads).execution;
  engine_ = std::make_unique<Engine>(read_case(case_file, options.overrides), execution);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::run(std::int64_t steps) {
  if (steps < 0) {
    throw InputError({}, fmt::format("cannot run {} steps", steps), "a run only goes forward");
  }
  engine_->run(steps);
  if (engine_->divergence()) throw DivergenceError(*engine_->divergence());
}

void Simulation::run_until(double seconds) {
  const double step = std::round(seconds / engine_->model().units().time);
  if (!(step >= double(steps()) && step < 0x1p53)) {
    throw InputError({}, fmt::format("cannot run until t = {}", seconds),
                     fmt::format("give a finite time from {} on", time()));
  }
  run(static_cast<std::int64_t>(step) - steps());
}

void Simulation::run_to_end() {
  run(std::max<std::int64_t>(engine_->definition().timing.steps - steps(), 0));
}

std::int64_t Simulation::steps() const { return engine_->step(); }

double Simulation::time() const { return engine_->solver().time(); }

Loads Simulation::loads(std::string_view body) const {
  const lattice::Solver& solver = engine_->solver();
  const BodyQuantity::Values values = BodyQuantity::of(
      solver.model(), solver.readings().bodies[index_of(solver.model().bodies, body, "body")]);
  return {values[BodyQuantity::fx], values[BodyQuantity::fy], values[BodyQuantity::torque],
          values[BodyQuantity::cd], values[BodyQuantity::cl]};
}

ProbeValues Simulation::probe(std::string_view name) const {
  const lattice::Solver& solver = engine_->solver();
  const auto& point = solver.readings().probes[index_of(solver.model().probes, name, "probe")];
  return {point.velocity.x(), point.velocity.y(), point.pressure};
}

std::string Simulation::summary() const { return summarise(*engine_); }

}  // namespace wakeline
