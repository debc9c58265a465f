#pragma once

#include <limits>
#include <optional>

#include "wakeline/geometry/ellipse.hpp"
#include "wakeline/geometry/polygon.hpp"

namespace wakeline {

/// The relative error that a few operations may leave.
inline constexpr double shape_rounding = 4 * std::numeric_limits<double>::epsilon();

/// A shape as kernels see it: plain data, which points to a polygon's edges and owns nothing.
/// Queries cost O(log vertices).
struct ShapeView {
  Ellipse ellipse;
  Polygon polygon;  ///< without edges for an ellipse
  Vec2 center;
  Vec2 x_axis;  ///< the direction in which its own x axis points
  Box2 bounds;

  constexpr bool is_ellipse() const { return polygon.tree.edges.empty(); }
  constexpr bool is_round() const { return is_ellipse() && ellipse.is_round(); }

  /// Negative inside. Its magnitude never exceeds the distance to the outline, and equals it for
  /// circles and polygons.
  WAKELINE_INLINE double signed_distance(Vec2 point) const {
    const Vec2 local = to_local(point);
    return is_ellipse() ? ellipse.signed_distance(local) : polygon.signed_distance(local);
  }

  /// The fraction of the way from `from` to `to` at which that segment first meets the outline,
  /// from either side. An end within rounding of the outline meets it; a segment of no length
  /// meets nothing.
  WAKELINE_INLINE std::optional<double> first_hit(Vec2 from, Vec2 to) const {
    const Vec2 start = to_local(from), end = to_local(to);
    if (start.x() == end.x() && start.y() == end.y()) return {};
    const double slack = shape_rounding * (largest_coordinate(from, to) +
                                           largest_coordinate(bounds.low, bounds.high));
    return is_ellipse() ? ellipse.first_hit(start, end, slack)
                        : polygon.first_hit(start, end, slack);
  }

  /// Turned about `pivot` by the angle whose direction is `turn`, and then shifted. With no turn
  /// and no shift it keeps its bits. The bounds hold it, but may not be the smallest that do.
  WAKELINE_INLINE ShapeView moved(Vec2 pivot, Vec2 turn, Vec2 shift) const {
    const auto motion_of = [&](Vec2 point) {
      return rotated(point - pivot, turn) - (point - pivot) + shift;
    };
    const double cosine = std::abs(turn.x()), sine = std::abs(turn.y());
    const Vec2 half = 0.5 * bounds.size(), travel = motion_of(bounds.center());
    const Vec2 growth = cosine * half + sine * Vec2{half.y(), half.x()} - half;
    return {ellipse,
            polygon,
            center + motion_of(center),
            rotated(x_axis, turn),
            {bounds.low + travel - growth, bounds.high + travel + growth}};
  }

  constexpr Vec2 to_local(Vec2 point) const {
    const Vec2 offset = point - center;
    return {dot(x_axis, offset), cross(x_axis, offset)};
  }

  static WAKELINE_INLINE double largest_coordinate(Vec2 a, Vec2 b) {
    return std::max(std::max(std::abs(a.x()), std::abs(a.y())),
                    std::max(std::abs(b.x()), std::abs(b.y())));
  }
};

}  // namespace wakeline
