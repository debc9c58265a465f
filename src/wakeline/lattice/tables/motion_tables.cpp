#include "wakeline/lattice/tables/motion_tables.hpp"

#include <fmt/format.h>

namespace wakeline::lattice {
namespace {

/// A range that was found by sampling may be short by this many cells.
constexpr double sampling_slack = 0.05;

double cells_per_unit(const MovingBody& body, int freedom) {
  return freedom == Dof::angle ? body.radius : 1;
}

/// How far a degree of freedom is inside its range, in cells.
double room(const MovingBody& body, int freedom, double displacement) {
  return cells_per_unit(body, freedom) *
         std::min(displacement - body.range.low[freedom], body.range.high[freedom] - displacement);
}

/// For how many steps a sprung degree of freedom is sure to stay in range. Its next move is known,
/// and no later one exceeds limits::max_speed.
double safe_steps(const MovingBody& body, int freedom, const Kinematics& state) {
  const double next = state.displacement[freedom] + state.velocity[freedom];
  return std::floor(room(body, freedom, next) / limits::max_speed) + 1;
}

Halt at_max_offset(const Model& model, const MovingBody& body, int freedom) {
  const Motion& motion = *model.bodies[body.at_rest.body].motion;
  return {Halt::Reason::max_offset, body.at_rest.body, freedom,
          !motion.external && !motion.springs[freedom]};
}

/// The degree of freedom, if any, that commands have taken out of range.
std::optional<int> freedom_out_of_range(const MovingBody& body, const DofVector& displacement) {
  for (int i = 0; i < (body.turns ? Dof::count : Dof::angle); ++i) {
    if (body.structure.rules[i] == Structure::Rule::sprung) continue;
    if (room(body, i, displacement[i]) < -sampling_slack) return i;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Halt> MotionTables::tabulate(std::span<const Controls> controls,
                                           std::span<const Kinematics> states, int in_flight,
                                           Batch& batch) {
  if (in_flight == 0) expected_.assign(states.begin(), states.end());
  batch.commands.resize(Batch::max_steps * bodies_.size());
  std::optional<Halt> halt;
  const auto stop_after = [&](double steps, const MovingBody& body, int freedom) {
    if (steps >= batch.steps) return;
    batch.steps = static_cast<int>(std::max(steps, 0.0));
    if (batch.steps == 0) halt = at_max_offset(model_, body, freedom);
  };

  for (std::size_t mover = 0; mover < bodies_.size(); ++mover) {
    const MovingBody& body = bodies_[mover];
    for (int i = 0; i < Dof::count; ++i) {
      if (body.structure.rules[i] != Structure::Rule::sprung) continue;
      stop_after(safe_steps(body, i, states[mover]) - in_flight, body, i);
    }
    Kinematics state = expected_[mover];
    for (int k = 0; k < batch.steps; ++k) {
      Kinematics& next = batch.commands[k * bodies_.size() + mover];
      next = command(body, controls[body.at_rest.body], state, batch, k);
      state = next = predict(body.structure, state, next);
      if (const std::optional<int> freedom = freedom_out_of_range(body, state.displacement)) {
        stop_after(k, body, *freedom);
      }
    }
  }
  if (batch.steps > 0) {
    std::copy_n(batch.commands.data() + (batch.steps - 1) * bodies_.size(), bodies_.size(),
                expected_.begin());
  }
  return halt;
}

std::optional<Halt> MotionTables::foresee(std::span<const Controls> controls,
                                          std::span<const Kinematics> states, double time) const {
  const int steps = model_.substeps();
  const double dt = model_.units().time;
  for (std::size_t mover = 0; mover < bodies_.size(); ++mover) {
    const MovingBody& body = bodies_[mover];
    const Body& owner = model_.bodies[body.at_rest.body];
    DofVector next = states[mover].displacement;
    for (int i = 0; i < Dof::count; ++i) {
      if (body.structure.rules[i] == Structure::Rule::driven) {
        next[i] += steps * dt * controls[body.at_rest.body].spin_at(owner, time + steps * dt / 2);
      } else if (owner.motion->paths[i]) {
        next[i] = owner.motion->paths[i](time + steps * dt) / model_.units().displacement(i);
      } else if (body.structure.rules[i] == Structure::Rule::sprung) {
        // It may gain half the reference speed on the way.
        const double speed = cells_per_unit(body, i) * std::abs(states[mover].velocity[i]);
        if (room(body, i, next[i]) < steps * (speed + model_.lattice_speed / 2) + limits::max_speed)
          return at_max_offset(model_, body, i);
      }
    }
    if (const std::optional<int> freedom = freedom_out_of_range(body, next))
      return at_max_offset(model_, body, *freedom);
  }
  return std::nullopt;
}

Kinematics MotionTables::command(const MovingBody& body, const Controls& controls,
                                 const Kinematics& last, const Batch& batch, int k) const {
  const Units units = model_.units();
  const Body& owner = model_.bodies[body.at_rest.body];
  Kinematics next{last.displacement};
  for (int i = 0; i < Dof::count; ++i) {
    if (body.structure.rules[i] == Structure::Rule::driven) {
      next.velocity[i] = controls.spin_at(owner, batch.halfway(k) * units.time) * units.time;
    } else if (body.structure.rules[i] == Structure::Rule::given && owner.motion->paths[i]) {
      next.displacement[i] = path_at(model_, *owner.motion, i, batch.done + k + 1);
      next.velocity[i] = next.displacement[i] - last.displacement[i];
    }
  }
  // A target is for the end of the coarsest level's step, and is approached evenly.
  const auto later = double(model_.substeps() - 1 - (batch.done + k) % model_.substeps());
  for (int axis = 0; axis < 2 && controls.pending; ++axis) {
    const double target = controls.pending->offset[axis] / units.length;
    next.displacement[axis] = target - (target - last.displacement[axis]) * later / (later + 1);
    next.velocity[axis] = controls.pending->velocity[axis] / units.speed();
  }
  if (body.surface_speed(next.velocity) > limits::max_speed * (1 + 1e-9)) {
    throw InputError(
        {},
        fmt::format("body \"{}\" moves at {:.3g} cells a step at t = {:.6g} s", owner.name,
                    body.surface_speed(next.velocity), batch.halfway(k) * units.time),
        fmt::format("the limit is {}; smooth any jump in its motion, or use a lower lattice.speed",
                    limits::max_speed));
  }
  return next;
}

}  // namespace wakeline::lattice
