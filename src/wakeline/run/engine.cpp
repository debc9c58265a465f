#include "wakeline/run/engine.hpp"

#include <fmt/format.h>

#include <chrono>

#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/divergence.hpp"
#include "wakeline/run/drive_change.hpp"
#include "wakeline/run/halts.hpp"

namespace wakeline {
namespace {

/// A flow is steady after this many quiet inspections in a row, none of them in its first steps.
constexpr int quiet_inspections_needed = 8;
constexpr std::int64_t settling_steps = 1000;
/// From a large pressure drop, or from sound that cannot leave.
constexpr double max_density_drift = 0.02;

}  // namespace

Engine::Engine(Case definition, const exec::Execution& execution)
    : definition_(std::move(definition)),
      solver_(definition_.model, execution),
      state_{.average_from = definition_.timing.average_from,
             .averages = Averages(definition_.model),
             .steady_tolerance = definition_.timing.steady_tolerance,
             .eq_only = std::vector<std::int64_t>(definition_.model.bodies.size())} {
  warn_of_unseen_parts();
  if (definition_.initial_checkpoint) start_from(*definition_.initial_checkpoint, solver_);
}

void Engine::warn_of_unseen_parts() {
  const lattice::Plan& plan = solver_.plan();
  for (std::size_t body = 0; body < model().bodies.size(); ++body) {
    if (plan.link_weights[body] > 0) continue;
    setup_warnings_.push_back(fmt::format(
        "body \"{}\" touches no fluid, so its loads are zero: another body hides it, or it is too "
        "thin for stair-stepped walls",
        model().bodies[body].name));
  }
  if (plan.inlet_cells == 0 && std::ranges::any_of(plan.edges, &lattice::Edge::is_inlet)) {
    setup_warnings_.emplace_back("bodies cover every inlet, so nothing flows in");
  }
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
  solver_.check_advance(steps);
  limit_reached_.reset();
  const auto start = std::chrono::steady_clock::now();
  const std::int64_t end = step() + steps;
  while (step() < end && !divergence_ && !limit_reached_ && !steady()) {
    const std::int64_t until_inspection = inspection_interval - step() % inspection_interval;
    advance(std::min(end - step(), until_inspection), observers);
  }
  stepping_seconds_ +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Goes no further than the next inspection, and makes it.
void Engine::advance(std::int64_t steps, const Observers& observers) {
  const std::int64_t first = step();
  const bool completed = solver_.advance(steps, [&](const lattice::Readings& readings) {
    record(readings);
    if (observers.step) observers.step(readings);
  });
  if (const auto& halt = solver_.halt(); halt && !completed) {
    if (halt->reason != lattice::Halt::Reason::max_offset) {
      failure_ = divergence_ = explain_broken_step(solver_, *halt);
      return;
    }
    limit_reached_ = explain_limit(solver_, *halt);
  }
  if (step() == first || step() % inspection_interval != 0) {
    if (!completed) inspect(false);
    return;
  }
  inspect(true);
  judge_steadiness();
  if (averaging()) state_.averages.kinetic_energy.add(inspection_.kinetic_energy);
  if (observers.inspection) observers.inspection(inspection_);
}

void Engine::record(const lattice::Readings& readings) {
  if (averaging()) state_.averages.add(model(), readings);
  for (std::size_t body = 0; body < readings.bodies.size(); ++body) {
    state_.eq_only[body] += readings.bodies[body].ledger.eq_only;
  }
}

void Engine::set_body(int body, const lattice::BodyChange& change) {
  solver_.set_body(body, change);
  state_.quiet_inspections = 0;
}

void Engine::set_jet(int body, int jet, double flow_rate) {
  solver_.set_jet(body, jet, flow_rate);
  state_.quiet_inspections = 0;
}

void Engine::inspect(bool scheduled) {
  inspection_ = solver_.inspect(scheduled);
  if (scheduled) state_.change = inspection_.change;
  inspection_.change = state_.change;
  inspected_step_ = step();
  if (inspection_.unhealthy_cell) {
    divergence_ =
        explain_divergence(solver_, *inspection_.unhealthy_cell, inspection_.mean_density);
  }
}

void Engine::judge_steadiness() {
  const std::optional<double>& tolerance = definition_.timing.steady_tolerance;
  const auto& change = inspection_.change;
  const double end = double(definition_.timing.steps) * model().units().time;
  const bool quiet = tolerance && change && change->ux < *tolerance && change->uy < *tolerance &&
                     step() > settling_steps && drive_is_constant(model(), solver_.time(), end);
  state_.quiet_inspections = quiet ? state_.quiet_inspections + 1 : 0;
}

bool Engine::steady() const { return state_.quiet_inspections >= quiet_inspections_needed; }

const lattice::Inspection& Engine::inspection() {
  if (inspected_step_ != step()) inspect(false);
  return inspection_;
}

Averages Engine::averages() {
  Averages averages = state_.averages;
  if (!averaging() && step() > 0) averages.add(model(), solver_.readings());
  if (failure_) return averages;
  // Every rank must inspect, although only the root holds averages that were counted again.
  const double kinetic_energy = inspection().kinetic_energy;
  if (averages.kinetic_energy.count() == 0 || step() % inspection_interval != 0) {
    averages.kinetic_energy.add(kinetic_energy);
  }
  return averages;
}

std::optional<double> Engine::flow_mismatch() const {
  const lattice::Readings& readings = solver_.readings();
  const lattice::Edges& edges = solver_.plan().edges;
  const bool is_tunnel = std::ranges::any_of(edges, &lattice::Edge::is_inlet) &&
                         std::ranges::any_of(edges, &lattice::Edge::is_outlet);
  const double larger = std::max(std::abs(readings.inflow), std::abs(readings.outflow));
  if (!is_tunnel || larger == 0 || divergence_) return std::nullopt;
  return std::abs(readings.inflow - readings.outflow) / larger;
}

std::vector<std::string> Engine::warnings() const {
  std::vector<std::string> warnings = definition_.warnings;
  warnings.insert(warnings.end(), setup_warnings_.begin(), setup_warnings_.end());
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
        "the mean density is {:+.1f} % off the fluid's, so the loads are not reliable; use a "
        "lower lattice.speed, and start the flow with a ramp",
        100 * drift));
  }
  return warnings;
}

double Engine::cell_updates_per_second() const {
  if (step() == first_step_) return 0;
  return double(model().grid.cell_count()) * double(step() - first_step_) / stepping_seconds_;
}

}  // namespace wakeline
