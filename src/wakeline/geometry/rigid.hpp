#pragma once

#include "wakeline/core/portable.hpp"
#include "wakeline/core/vector.hpp"

namespace wakeline {

/// A rigid body is offset along x, y and z, and turned anticlockwise about an axis through a pivot.
/// The tilts turn it about two directions across that axis. A body in a plane has the first three.
struct Dof {
  enum Index { x, y, angle, z, first_tilt, second_tilt };
  static constexpr int count = 6;
  /// A tilt has a rate, but no measure of its own. The freedoms before the tilts have one.
  static constexpr int measured = first_tilt;

  static constexpr int count_in(int dimensions) { return dimensions == 2 ? 3 : count; }
  static constexpr int along(int axis) { return axis < 2 ? axis : z; }
  static constexpr int axis_of(int offset) { return offset == z ? 2 : offset; }
  static constexpr bool is_turn(int freedom) { return freedom == angle || freedom > z; }
};

/// One number for each freedom: a displacement (with the angle in radians), a velocity or a load.
using DofVector = Vec<Dof::count>;

constexpr Vec3 linear_part(const DofVector& freedoms) {
  return {freedoms[Dof::x], freedoms[Dof::y], freedoms[Dof::z]};
}
/// About the tilts' directions and the axis.
constexpr Vec3 angular_part(const DofVector& freedoms) {
  return {freedoms[Dof::first_tilt], freedoms[Dof::second_tilt], freedoms[Dof::angle]};
}
constexpr DofVector freedoms_of(const Vec3& linear, const Vec3& angular) {
  return {linear.x(), linear.y(), angular.z(), linear.z(), angular.x(), angular.y()};
}

/// A bound on the speed of any point within `radius` of what it turns about.
WAKELINE_INLINE double surface_speed(const DofVector& velocity, double radius) {
  return norm(linear_part(velocity)) + radius * norm(angular_part(velocity));
}

/// A unit quaternion, with its scalar part first.
using Attitude = Vec<4>;
inline constexpr Attitude upright{1, 0, 0, 0};

inline Attitude attitude_of(const Vec3& axis, double angle) {
  const Vec3 vector = std::sin(angle / 2) * axis;
  return {std::cos(angle / 2), vector.x(), vector.y(), vector.z()};
}

/// After a further turn by the small rotation vector `turn`. The error is of its fifth power.
WAKELINE_INLINE Attitude turned_on(const Attitude& from, const Vec3& turn) {
  const Vec3 tangent = (0.5 + dot(turn, turn) / 24) * turn, old{from[1], from[2], from[3]};
  const Vec3 vector = old + from[0] * tangent + cross3(tangent, old);
  const Attitude to{from[0] - dot(tangent, old), vector.x(), vector.y(), vector.z()};
  return to / norm(to);
}

/// A rotation, as where it takes the three unit vectors.
struct Rotation {
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

  constexpr Vec3 operator()(const Vec3& a) const {
    return a.x() * axes[0] + a.y() * axes[1] + a.z() * axes[2];
  }
  constexpr Vec3 back(const Vec3& a) const {
    return {dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)};
  }
  /// This one after `first`.
  constexpr Rotation after(const Rotation& first) const {
    return {{(*this)(first.axes[0]), (*this)(first.axes[1]), (*this)(first.axes[2])}};
  }
  /// Half the size of the box around a turned one.
  WAKELINE_INLINE Vec3 spread(const Vec3& half) const {
    const auto sizes = [](const Vec3& a) {
      return Vec3{std::abs(a.x()), std::abs(a.y()), std::abs(a.z())};
    };
    return Rotation{{sizes(axes[0]), sizes(axes[1]), sizes(axes[2])}}(half);
  }

  /// About a unit vector, by the angle whose cosine and sine `turn` has.
  static constexpr Rotation about(const Vec3& axis, Vec2 turn) {
    const auto image = [&](const Vec3& unit) {
      const Vec3 along = dot(axis, unit) * axis;
      return along + turn.x() * (unit - along) + turn.y() * cross3(axis, unit);
    };
    return {{image({1, 0, 0}), image({0, 1, 0}), image({0, 0, 1})}};
  }
  static constexpr Rotation to(const Attitude& attitude) {
    const Vec3 vector{attitude[1], attitude[2], attitude[3]};
    const auto image = [&](const Vec3& unit) {
      return unit + 2 * cross3(vector, cross3(vector, unit) + attitude[0] * unit);
    };
    return {{image({1, 0, 0}), image({0, 1, 0}), image({0, 0, 1})}};
  }
  /// One that takes +z to a unit vector.
  static Rotation of_z_to(const Vec3& axis) {
    const Vec3 across = cross3(std::abs(axis.y()) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, axis);
    return {{across / norm(across), cross3(axis, across / norm(across)), axis}};
  }
};

/// A rigid motion from where a case places a body: a turn about its pivot, and then an offset.
struct Placement {
  Vec3 pivot, offset;
  Rotation turn;

  constexpr Vec3 moved(const Vec3& point) const { return turn(point - pivot) + (pivot + offset); }
  constexpr Vec3 moved_back(const Vec3& point) const {
    return turn.back(point - (pivot + offset)) + pivot;
  }
  /// A box around the moved one.
  WAKELINE_INLINE Box3 moved(const Box3& box) const {
    const Vec3 middle = moved(box.center()), half = turn.spread(0.5 * box.size());
    return {middle - half, middle + half};
  }
};

/// The velocity of a rigid body's pivot, and its angular velocity.
struct Twist {
  Vec3 velocity, spin;

  /// `frame` has the directions of the tilts and the axis.
  static constexpr Twist of(const DofVector& rates, const Rotation& frame) {
    return {linear_part(rates), frame(angular_part(rates))};
  }
  /// Of the point at `arm` from the pivot.
  constexpr Vec3 at(const Vec3& arm) const { return cross3(spin, arm) + velocity; }
};

}  // namespace wakeline
