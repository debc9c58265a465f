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
    refuse(body, "takes no offset or velocity", "give it motion.type = \"external\" in the case");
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
               max_move = limits::max_move * model.grid.spacing;
  if (move > leeway * max_move) {
    refuse(body, fmt::format("cannot move {:g} m in one step", move),
           fmt::format("move it at most half a cell, {:g} m, from where it is", max_move));
  }
  if (!(norm(target.velocity) <= leeway * motion.max_speed)) {
    refuse(body, fmt::format("cannot move at {:g} m/s", norm(target.velocity)),
           fmt::format("stay within its motion.max_speed of {:g} m/s", motion.max_speed));
  }
}

void check_spin(const Model& model, const Body& body, double angular_velocity) {
  if (body.motion ? body.motion->paths[Freedom::angle] || body.motion->springs[Freedom::angle]
                  : !body.shape.view().is_round()) {
    refuse(body, "takes no angular velocity",
           "spin a circle, or give the body motion.type = \"external\" and a max_offset.angle");
  }
  const double fastest = limits::max_speed * model.units().speed() / body.radius();
  if (!(std::abs(angular_velocity) <= fastest)) {
    refuse(body, fmt::format("cannot spin at {:g} rad/s", angular_velocity),
           fmt::format("stay within {:g} rad/s, or use a lower lattice.speed", fastest));
  }
}

}  // namespace

void Controls::change(const Model& model, const Body& body, Vec2 applied,
                      const BodyChange& change) {
  const bool targets = change.offset || change.velocity;
  const Target target{change.offset.value_or(applied), change.velocity.value_or(Vec2{})};
  if (targets) check_target(model, body, applied, target);
  if (change.angular_velocity) check_spin(model, body, *change.angular_velocity);

  if (targets) pending = target;
  if (change.angular_velocity) angular_velocity = change.angular_velocity;
}

}  // namespace wakeline::lattice
