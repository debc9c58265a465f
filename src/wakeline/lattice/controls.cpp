#include "wakeline/lattice/controls.hpp"

#include <fmt/format.h>

namespace wakeline::lattice {
namespace {

/// Lets a value that was meant to lie on a bound pass, whichever way it was rounded.
constexpr double leeway = 1 + 1e-9;

[[noreturn]] void refuse(const Body& body, const std::string& cause, const std::string& remedy) {
  throw InputError({}, fmt::format("body \"{}\" {}", body.name, cause), remedy);
}

void check_target(const Model& model, const Body& body, const Vec3& applied, const Target& target) {
  if (!body.motion || !body.motion->external) {
    refuse(body, "takes no offset or velocity", "give it motion.type = \"external\" in the case");
  }
  const Motion& motion = *body.motion;
  if (body.shape.is_endless() && target.velocity.z() != 0)
    refuse(body, "cannot move along z", "an outline with no span moves only along x and y");
  for (const int axis : {0, 1, 2}) {
    const double offset = target.offset[axis], most = motion.range.high[Dof::along(axis)];
    if (offset >= leeway * motion.range.low[Dof::along(axis)] && offset <= leeway * most) continue;
    refuse(body, fmt::format("cannot be offset by {:g} m along {}", offset, "xyz"[axis]),
           fmt::format("stay within its motion.max_offset of {:g} m", most));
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
  Vec3 next;
  for (const int axis : {0, 1, 2}) {
    if (motion.springs[Dof::along(axis)]) next[axis] = linear_part(load.velocity)[axis];
    if (const auto& path = motion.paths[Dof::along(axis)])
      next[axis] = (path(time + dt) - path(time)) / dt;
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
    const Vec3 applied = linear_part(load.displacement);
    next.pending = Target{change.offset.value_or(applied), change.velocity.value_or(Vec3{})};
    check_target(model, body, applied, *next.pending);
  } else if (!change.angular_velocity) {
    return;
  }
  if (change.angular_velocity) {
    next.angular_velocity = change.angular_velocity;
    if (!can_spin(body, *change.angular_velocity)) {
      refuse(
          body, "takes no angular velocity",
          "spin a round body, or give this one motion.type = \"external\" and a max_offset.angle");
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
