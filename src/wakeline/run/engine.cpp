#include "wakeline/run/engine.hpp"

#include <fmt/format.h>

#include <chrono>

#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/divergence.hpp"

namespace wakeline {
namespace {

/// A flow is steady after this many quiet inspections in a row, none of them in its first steps.
constexpr int quiet_inspections_needed = 8;
constexpr std::int64_t settling_steps = 1000;
/// From a large pressure drop or, in a closed domain, the slow leak of interpolated walls.
constexpr double max_density_drift = 0.02;

}  // namespace

Engine::Engine(Case definition, const exec::Execution& execution)
    : definition_(std::move(definition)),
      solver_(definition_.model, execution),
      state_{.average_from = definition_.timing.average_from,
             .averages = Averages(definition_.model),
             .steady_tolerance = definition_.timing.steady_tolerance} {
  if (definition_.initial_checkpoint) start_from(*definition_.initial_checkpoint, solver_);
}

void Engine::restore(const State& state, const lattice::Solver::State& solver_state,
                     const std::function<void(lattice::Subdomain&)>& write_rows) {
  solver_.restore(solver_state, write_rows);
  state_ = state;
  if (state_.steady_tolerance != definition_.timing.steady_tolerance) {
    state_.steady_tolerance = definition_.timing.steady_tolerance;
    state_.quiet_inspections = 0;
  }
  inspected_step_ = -1;
  first_step_ = step();
}

void Engine::set_averages(Averages averages) {
  state_.averages = std::move(averages);
  state_.average_from = definition_.timing.average_from;
}

Status Engine::status() const {
  if (divergence_) return Status::diverged;
  if (steady()) return Status::steady;
  return step() >= definition_.timing.steps ? Status::finished : Status::interrupted;
}

void Engine::run(std::int64_t steps, const Observers& observers) {
  const auto start = std::chrono::steady_clock::now();
  const auto record = [&](const lattice::Readings& readings) {
    if (averaging()) state_.averages.add(model(), readings);
    if (observers.step) observers.step(readings);
  };
  for (const std::int64_t end = step() + steps; step() < end && !divergence_ && !steady();) {
    solver_.advance(std::min(end - step(), inspection_interval - step() % inspection_interval),
                    record);
    if (step() % inspection_interval != 0) break;
    inspect(true);
    judge_steadiness();
    if (averaging()) state_.averages.kinetic_energy.add(inspection_.kinetic_energy);
    if (observers.inspection) observers.inspection(inspection_);
  }
  stepping_seconds_ +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Engine::inspect(bool scheduled) {
  inspection_ = solver_.inspect(scheduled);
  if (scheduled) state_.change = inspection_.change;
  inspection_.change = state_.change;
  inspected_step_ = step();
  if (inspection_.unhealthy_cell) {
    divergence_ = explain_divergence(model(), step(), *inspection_.unhealthy_cell);
  }
}

void Engine::judge_steadiness() {
  const std::optional<double>& tolerance = definition_.timing.steady_tolerance;
  const auto& change = inspection_.change;
  // A flow that is still being ramped up may change slowly, but it is not steady.
  const bool ramping = std::ranges::any_of(
      model().boundaries, [&](const auto& boundary) { return solver_.time() < boundary.ramp; });
  const bool quiet = tolerance && change && change->ux < *tolerance && change->uy < *tolerance;
  state_.quiet_inspections =
      quiet && step() > settling_steps && !ramping ? state_.quiet_inspections + 1 : 0;
}

bool Engine::steady() const { return state_.quiet_inspections >= quiet_inspections_needed; }

const lattice::Inspection& Engine::inspection() {
  if (inspected_step_ != step()) inspect(false);
  return inspection_;
}

Averages Engine::averages() {
  Averages averages = state_.averages;
  if (!averaging() && step() > 0) averages.add(model(), solver_.readings());
  if (averages.kinetic_energy.count() == 0 || step() % inspection_interval != 0) {
    averages.kinetic_energy.add(inspection().kinetic_energy);
  }
  return averages;
}

std::optional<double> Engine::flow_mismatch() const {
  const lattice::Readings& readings = solver_.readings();
  const auto has = [&](lattice::Boundary::Type type) {
    return std::ranges::find(model().boundaries, type, &lattice::Boundary::type) !=
           model().boundaries.end();
  };
  const double larger = std::max(std::abs(readings.inflow), std::abs(readings.outflow));
  if (!has(lattice::Boundary::Type::inlet) || !has(lattice::Boundary::Type::outlet) ||
      larger == 0) {
    return std::nullopt;
  }
  return std::abs(readings.inflow - readings.outflow) / larger;
}

std::vector<std::string> Engine::warnings() const {
  std::vector<std::string> warnings = definition_.warnings;
  warnings.insert(warnings.end(), events_.begin(), events_.end());
  if (step() > 0 && !averaging() && !steady()) {
    warnings.push_back(fmt::format(
        "the run stopped before time.average_from, so its statistics are those of step {} alone",
        step()));
  }
  if (definition_.timing.steady_tolerance && status() == Status::finished) {
    warnings.emplace_back("the run reached its end before the flow met time.steady_tolerance");
  }
  const double drift = inspection_.mean_density / model().density - 1;
  if (inspected_step_ >= 0 && !divergence_ && std::abs(drift) > max_density_drift) {
    warnings.push_back(fmt::format(
        "the mean density is {:+.1f} % off the fluid's, and loads may be off by as much; use a "
        "lower lattice.speed and a finer grid",
        100 * drift));
  }
  return warnings;
}

double Engine::cell_updates_per_second() const {
  if (step() == first_step_) return 0;
  return double(model().grid.cell_count()) * double(step() - first_step_) / stepping_seconds_;
}

}  // namespace wakeline
