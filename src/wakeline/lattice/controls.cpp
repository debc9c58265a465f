#include "wakeline/lattice/controls.hpp"

#include <fmt/format.h>

namespace wakeline::lattice {
namespace {

/// Lets a value that was meant to lie on a bound pass, whichever way it was rounded.
constexpr double leeway = 1 + 1e-9;

[[noreturn]] void refuse(const Body& body, const std::string& cause, const std::string& remedy) {
  throw InputError({}, fmt::format("body \"{}\" {}", body.name, cause), remedy);
}

void check_target(const Model& model, const Body& body, Vec2 applied, const Target& target) {
  if (!body.motion || !body.motion->external) {
    refuse(body, "takes no offset or velocity",
           model.is_plane() ? "give it motion.type = \"external\" in the case"
                            : "bodies in three dimensions are fixed, but a round one may spin");
  }
  const Motion& motion = *body.motion;
  for (int axis = 0; axis < 2; ++axis) {
    const double offset = target.offset[axis];
    if (offset >= leeway * motion.range.low[axis] && offset <= leeway * motion.range.high[axis])
      continue;
    refuse(body, fmt::format("cannot be offset by {:g} m along {}", offset, "xy"[axis]),
           fmt::format("stay within its motion.max_offset of {:g} m", motion.range.high[axis]));
  }
  const double move = norm(target.offset - applied),
               max_move = limits::max_move * model.grid.spacing * model.substeps();
  if (move > leeway * max_move) {
    refuse(body, fmt::format("cannot move {:g} m in one step", move),
           fmt::format("move it at most half a cell, {:g} m, from where it is", max_move));
  }
  if (!(norm(target.velocity) <= leeway * motion.max_speed)) {
    refuse(body, fmt::format("cannot move at {:g} m/s", norm(target.velocity)),
           fmt::format("stay within its motion.max_speed of {:g} m/s", motion.max_speed));
  }
}

bool can_spin(const Body& body, double angular_velocity) {
  if (!body.motion) return !body.turns();
  const Motion& motion = *body.motion;
  if (motion.paths[Dof::angle] || motion.springs[Dof::angle]) return false;
  return angular_velocity == 0 || !body.turns() || motion.range.size()[Dof::angle] > 0;
}

/// The speed of a pivot that paths and springs move: in the step after `time`, or the paths'
/// highest.
double own_speed(const Motion& motion, const Readings::Load& load, double time, double dt) {
  Vec2 next;
  for (int axis = 0; axis < 2; ++axis) {
    if (motion.springs[axis]) next[axis] = load.velocity[axis];
    if (const auto& path = motion.paths[axis]) next[axis] = (path(time + dt) - path(time)) / dt;
  }
  return std::max(norm(next), motion.path_speed);
}

/// The surface moves at up to the pivot's `speed` plus that of the spin.
void check_speed(const Model& model, const Body& body, double speed, double angular_velocity) {
  const double fastest = (limits::max_speed * model.units().speed() - speed) / body.radius();
  if (std::abs(angular_velocity) <= fastest) return;
  refuse(
      body,
      fmt::format("cannot spin at {:g} rad/s{}", angular_velocity,
                  speed > 0 ? fmt::format(" while it moves at {:g} m/s", speed) : ""),
      fmt::format("stay within {:g} rad/s, or use a lower lattice.speed", std::max(fastest, 0.0)));
}

}  // namespace

void Controls::change(const Model& model, int index, const Readings& now,
                      const BodyChange& change) {
  const Body& body = model.bodies[index];
  const Readings::Load& load = now.bodies[index];
  Controls next = *this;
  if (change.offset || change.velocity) {
    const Vec2 applied = linear_part(load.displacement);
    next.pending = Target{change.offset.value_or(applied), change.velocity.value_or(Vec2{})};
    check_target(model, body, applied, *next.pending);
  } else if (!change.angular_velocity) {
    return;
  }
  if (change.angular_velocity) {
    next.angular_velocity = change.angular_velocity;
    if (!can_spin(body, *change.angular_velocity)) {
      refuse(
          body, "takes no angular velocity",
          model.is_plane()
              ? "spin a circle, or give the body motion.type = \"external\" and a max_offset.angle"
              : "spin a body that is round about its axis");
    }
  }

  const double dt = model.units().time, time = double(now.step) * dt;
  const double speed = next.pending  ? norm(next.pending->velocity)
                       : body.motion ? own_speed(*body.motion, load, time, dt)
                                     : 0;
  check_speed(model, body, speed, next.spin_at(body, time + dt / 2));
  *this = std::move(next);
}

}  // namespace wakeline::lattice
