#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// About the origin. ShapeView states what each query promises.
struct Ellipse {
  Vec2 radii;

  constexpr bool is_round() const { return radii.x() == radii.y(); }

  /// f = |point / radii| is convex and 1 on the outline. So its tangent plane bounds the distance
  /// from outside, and its steepest slope does from inside.
  WAKELINE_INLINE double signed_distance(Vec2 point) const {
    if (is_round()) return norm(point) - radii.x();
    const Vec2 unit = over_radii(point);
    const double f = norm(unit);
    if (f <= 1) return (f - 1) * std::min(radii.x(), radii.y());
    return (f - 1) * f / norm(over_radii(unit));
  }

  /// `from` and `to` differ. The outline is met up to a distance `slack` beyond either.
  WAKELINE_INLINE std::optional<double> first_hit(Vec2 from, Vec2 to, double slack) const {
    const Vec2 start = over_radii(from);
    const Vec2 step = over_radii(to - from);
    const double length = norm(step);
    const double miss = cross(start, step) / length;
    if (std::abs(miss) > 1) return {};

    const double nearest = -dot(start, step) / length;
    const double half_chord = std::sqrt((1 - miss) * (1 + miss));
    for (int side = -1; side <= 1; side += 2) {
      const double distance = nearest + side * half_chord;
      const double fraction = clamped(distance / length, 0, 1);
      if (fraction == distance / length) return fraction;
      // A glancing root is ill-conditioned, so ask the nearer end whether it is on the outline.
      const bool is_nearer_root = (distance - nearest) * (fraction * length - nearest) >= 0;
      const Vec2 end = fraction == 0 ? from : to;
      if (is_nearer_root && std::abs(signed_distance(end)) <= slack) return fraction;
    }
    return {};
  }

  constexpr Vec2 over_radii(Vec2 a) const { return {a.x() / radii.x(), a.y() / radii.y()}; }
};

}  // namespace wakeline
