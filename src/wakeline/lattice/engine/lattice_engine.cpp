#include "wakeline/lattice/engine/lattice_engine.hpp"

#include <fmt/format.h>

#include <bit>

#include "wakeline/lattice/disturbance.hpp"
#include "wakeline/lattice/engine/divergence.hpp"
#include "wakeline/lattice/engine/drive_change.hpp"
#include "wakeline/lattice/engine/halts.hpp"

namespace wakeline {
namespace {

/// A flow is steady after this many quiet inspections in a row, none of them in its first steps.
constexpr int quiet_inspections_needed = 8;
constexpr std::int64_t settling_steps = 1000;

/// A body that reaches its limit leaves a checkpoint, whatever the case asks for.
struct CheckpointAtLimit final : OwnOutput {
  std::vector<std::filesystem::path> files() const override { return {checkpoint_path}; }
};

}  // namespace

LatticeEngine::LatticeEngine(Case given, const exec::Execution& execution)
    : Engine(std::move(given)),
      solver_(definition().as<LatticeCase>().model, execution),
      state_(first_state()) {
  warn_of_unseen_parts();
  if (model().disturbance) state_.undisturbed_speed = 0;
  if (definition().initial_checkpoint) {
    start_from(*definition().initial_checkpoint);
  } else if (model().disturbance) {
    disturb_when_under_way(solver_.inspect(false).max_mach);
  }
  publish(lattice_channels(*this));
}

LatticeEngine::State LatticeEngine::first_state() const {
  return {.steady_tolerance = definition().timing.steady_tolerance,
          .eq_only = std::vector<std::int64_t>(model().bodies.size()),
          .audit = Audit(model(), definition().timing.average_from)};
}

std::unique_ptr<OwnOutput> LatticeEngine::own_output() {
  if (!model().has_moving_bodies()) return Engine::own_output();
  return std::make_unique<CheckpointAtLimit>();
}

void LatticeEngine::warn_of_unseen_parts() {
  for (std::size_t body = 0; body < model().bodies.size(); ++body) {
    if (const auto [solver, index] = solver_.body(int(body)); solver.plan().link_weights[index] > 0)
      continue;
    if (!model().is_plane()) {
      const std::string& name = model().bodies[body].name;
      const auto is_own = [&](const Setting& setting) {
        return setting.key == "body." + name + ".path";
      };
      const auto path = std::ranges::find_if(definition().settings, is_own);
      throw InputError(
          path != definition().settings.end() ? path->where : Location{definition().source.file},
          fmt::format("no link of the lattice meets body \"{}\", so the flow would not feel it",
                      name),
          "move it out of other bodies and into the domain; if it is thinner than a cell both "
          "ways, refine domain.spacing");
    }
    setup_warnings_.push_back(fmt::format(
        "body \"{}\" touches no fluid, so its loads are zero: another body hides it, or it is too "
        "thin for stair-stepped walls",
        model().bodies[body].name));
  }
  const auto is_mesh = [](const lattice::Body& body) { return body.shape.mesh() != nullptr; };
  for (std::size_t n = 0; n < model().probes.size(); ++n) {
    if (const lattice::Body* body = solver_.body_over_probe(int(n));
        body != nullptr && is_mesh(*body))
      setup_warnings_.push_back(
          fmt::format("probe.{} is inside the solid of body {}, where there is no flow",
                      model().probes[n].name, body->name));
  }
  for (std::size_t n = 0; n < model().sensors.size(); ++n) {
    if (solver_.sensor_volume(int(n)) == 0 && std::ranges::any_of(model().bodies, is_mesh))
      setup_warnings_.push_back(fmt::format("sensor.{} holds no fluid", model().sensors[n].name));
  }
  const lattice::Plan& plan = solver_.root().plan();
  if (plan.inlet_cells == 0 && std::ranges::any_of(plan.sides, &lattice::SideCondition::is_inlet)) {
    setup_warnings_.emplace_back("bodies cover every inlet, so nothing flows in");
  }
}

/// Whole batches.
std::int64_t LatticeEngine::steps_between_pauses() const {
  const std::uint64_t updates =
      (execution().device ? 4'000'000'000ULL : 200'000'000ULL) * execution().ranks.count();
  auto steps = std::int64_t(std::bit_floor(updates / std::uint64_t(model().cell_updates())));
  // However few its cells, a patch's step takes a GPU as long as half a million updates.
  if (execution().device) steps = std::min<std::int64_t>(steps, 4096 >> model().finest_level());
  return std::clamp<std::int64_t>(steps, solver_.is_refined() ? 1 : lattice::Batch::max_steps,
                                  1024);
}

/// A window that the case sets is that on every rank, also where a resumed one has changed it.
SamplingWindow LatticeEngine::sampling_window() const {
  const Timing& timing = definition().timing;
  return {
      step(), timing.finds_window ? average_from() : timing.average_from,
      timing.finds_window ? latest_window().from : timing.average_from,
      std::max<std::int64_t>(std::llround(shortest_window() / model().units().time), step() / 3),
      steady()};
}

/// Goes no further than the next inspection or sample, and makes it.
void LatticeEngine::advance(std::int64_t end, const Observers& observers) {
  const std::int64_t first = step(), interval = steps_between_inspections();
  const std::int64_t steps =
      std::min({end - first, interval - first % interval, state_.audit.next_due(first) - first,
                means_.next_due(first) - first});
  const bool completed = solver_.advance(steps, [&](const lattice::Readings& readings) {
    state_.audit.add(readings);
    for (std::size_t body = 0; body < readings.bodies.size(); ++body)
      state_.eq_only[body] += readings.bodies[body].ledger.eq_only;
    end_step(observers);
  });
  if (const auto& halt = solver_.halt(); halt && !completed) {
    if (!halt->is_clean()) {
      diverge(explain_broken_step(solver_, *halt));
      fail(*divergence());
      return;
    }
    // A stream's boxes, and so its cells, follow the range.
    stop_at_limit(explain_limit(solver_, *halt),
                  halt->reason == lattice::Halt::Reason::max_offset && !model().stream);
  }
  if (step() > first) {
    state_.audit.sample(solver_);
    means_.sample();
  }
  if (step() == first || step() % interval != 0) {
    if (!completed) inspect(false);
    return;
  }
  inspect(true);
  if (!divergence()) state_.extremes.add(solver_.root(), inspection_);
  judge_steadiness();
  end_inspection(observers);
  if (!divergence()) disturb_when_under_way(inspection_.max_mach);
}

void LatticeEngine::set_body(int body, const lattice::BodyChange& change) {
  solver_.set_body(body, change);
  forget_steadiness();
}

void LatticeEngine::set_jet(int body, int jet, double flow_rate) {
  solver_.set_jet(body, jet, flow_rate);
  forget_steadiness();
}

void LatticeEngine::set_force(int force, const Vec3& acceleration) {
  solver_.set_force(force, acceleration);
  forget_steadiness();
}

void LatticeEngine::forget_steadiness() {
  state_.quiet_inspections = 0;
  state_.growth = {};
  unsettle();
}

void LatticeEngine::stop_when_steady(std::optional<double> tolerance) {
  if (std::exchange(state_.steady_tolerance, tolerance) != tolerance || steady()) {
    state_.quiet_inspections = 0;
  }
}

void LatticeEngine::inspect(bool scheduled) {
  inspection_ = solver_.inspect(scheduled);
  if (scheduled) state_.change = inspection_.change;
  inspection_.change = state_.change;
  inspected_step_ = step();
  if (inspection_.unhealthy_cell) {
    diverge(explain_divergence(solver_.patch(inspection_.unhealthy_patch),
                               *inspection_.unhealthy_cell, inspection_.mean_density));
  }
}

/// A disturbance of a fluid at rest would be gone before the flow could amplify it.
void LatticeEngine::disturb_when_under_way(double max_mach) {
  if (!state_.undisturbed_speed) return;
  const double speed = max_mach / model().mach() * model().reference_speed;
  const bool is_rising = speed > *std::exchange(state_.undisturbed_speed, speed);
  if (speed < 0.9 * model().reference_speed &&
      (is_rising || speed < 0.01 * model().reference_speed))
    return;
  solver_.disturb(std::min(speed, model().reference_speed));
  state_.undisturbed_speed.reset();
  state_.growth = {};
  inspected_step_ = -1;
}

void LatticeEngine::judge_steadiness() {
  const std::optional<double>& tolerance = state_.steady_tolerance;
  const auto& change = inspection_.change;
  const double end = double(definition().timing.steps) * model().units().time;
  const bool quiet = tolerance && change && change->ux < *tolerance && change->uy < *tolerance &&
                     change->uz < *tolerance && step() > settling_steps >> model().finest_level() &&
                     drive_is_constant(model(), solver_.time(), end);
  bool may_grow = false;
  if (tolerance && change && model().reynolds() > lattice::least_unstable_reynolds) {
    state_.growth.add(solver_, *change, steps_between_inspections());
    may_grow = execution().ranks.any(execution().ranks.is_root() && !state_.growth.has_faded());
  }
  // The last of the quiet inspections waits until nothing grows.
  state_.quiet_inspections =
      quiet ? std::min(state_.quiet_inspections + 1, quiet_inspections_needed - (may_grow ? 1 : 0))
            : 0;
}

bool LatticeEngine::steady() const { return state_.quiet_inspections >= quiet_inspections_needed; }

const lattice::Inspection& LatticeEngine::inspection() {
  if (inspected_step_ != step()) inspect(false);
  return inspection_;
}

std::optional<double> LatticeEngine::flow_mismatch() const {
  const lattice::Readings& readings = solver_.readings();
  const lattice::SideConditions& edges = solver_.root().plan().sides;
  const bool is_tunnel = std::ranges::any_of(edges, &lattice::SideCondition::is_inlet) &&
                         std::ranges::any_of(edges, &lattice::SideCondition::is_outlet);
  const double larger = std::max(std::abs(readings.inflow), std::abs(readings.outflow));
  if (!is_tunnel || larger == 0 || divergence()) return std::nullopt;
  return std::abs(readings.inflow - readings.outflow) / larger;
}

}  // namespace wakeline
