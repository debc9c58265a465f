#pragma once

#include <array>
#include <functional>
#include <optional>

#include "wakeline/geometry/bulk.hpp"

namespace wakeline::lattice {

/// How a body moves, in SI units, and in a plane per metre of span. Arrays are indexed by Dof.
/// Points are where they lie at zero offset and angle.
struct Motion {
  /// A free body's has no stiffness.
  struct Spring {
    double stiffness = 0, damping = 0;
    double initial_offset = 0, initial_velocity = 0;
  };

  Vec3 pivot;
  Bulk bulk;  ///< of its shape

  /// A degree of freedom has a path in time, a spring or neither. With neither, an offset stays at
  /// zero and the angle follows the body's angular velocity.
  std::array<std::function<double(double)>, Dof::count> paths;
  std::array<std::optional<Spring>, Dof::count> springs;
  /// Solver::set_body gives the offsets, a step at a time.
  bool external = false;

  /// These matter only with a spring.
  double mass = 0;
  Vec3 center_of_mass;
  std::array<Vec3, 3> inertia;  ///< about the pivot

  /// The displacement stays within this range, which may be infinite.
  Box<Dof::count> range;
  double max_speed = 0;   ///< of the velocity that set_body gives
  double path_speed = 0;  ///< the highest at which the paths move the pivot

  /// Gives a freedom a spring with no stiffness, and no limit.
  void leave_to_the_flow(int freedom) {
    springs[freedom] = Spring{};
    range.low[freedom] = -INFINITY;
    range.high[freedom] = INFINITY;
  }

  bool tumbles() const { return springs[Dof::first_tilt].has_value(); }
  bool can_move(int freedom) const { return range.low[freedom] != 0 || range.high[freedom] != 0; }
  double moment_of_inertia(const Vec3& axis) const { return dot(axis, Rotation{inertia}(axis)); }
};

}  // namespace wakeline::lattice
