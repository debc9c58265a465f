#include "wakeline/geometry/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace wakeline {
namespace {

/// Relative to the coordinates. It keeps the corners few, and apart by more than rounding.
constexpr double finest_detail = 1e-8;

/// The region that a shape sweeps, known by its farthest point in each direction.
class SweptRegion {
 public:
  SweptRegion(const Shape& shape, Vec2 pivot, const Box<Freedom::count>& range, double margin)
      : pivots_(
            Box2{pivot + linear_part(range.low), pivot + linear_part(range.high)}.grown(margin)) {
    const double turn = std::min(range.size()[Freedom::angle], 2 * std::numbers::pi);
    const double first = turn < 2 * std::numbers::pi ? range.low[Freedom::angle] : 0;
    cos_half_turn_ = std::cos(turn / 2);
    for (const Ring& ring : shape.outline()) {
      for (const Vec2 point : ring) {
        const Vec2 arm = point - pivot;
        arcs_.push_back({rotated(arm, first), rotated(arm, first + turn / 2),
                         rotated(arm, first + turn), norm(arm)});
      }
    }
  }

  /// `direction` is a unit vector.
  Vec2 farthest(Vec2 direction) const {
    Vec2 best = arcs_.front().start;
    for (const Arc& arc : arcs_) {
      const bool passes = dot(arc.middle, direction) > arc.radius * cos_half_turn_;
      for (const Vec2 point : {arc.start, arc.end, passes ? arc.radius * direction : arc.middle}) {
        if (dot(point, direction) > dot(best, direction)) best = point;
      }
    }
    for (int axis = 0; axis < 2; ++axis) {
      best[axis] += (direction[axis] > 0 ? pivots_.high : pivots_.low)[axis];
    }
    return best;
  }

  /// Adds the hull's corners from `from` anticlockwise to just before `to`, leaving out only those
  /// that lie within `tolerance` of the chords.
  void trace(Vec2 from, Vec2 to, double tolerance, Ring& corners) const {
    const Vec2 outward = perpendicular(from - to) / norm(from - to);
    const Vec2 apex = farthest(outward);
    if (dot(apex - from, outward) > tolerance && dot(apex - to, outward) > tolerance) {
      trace(from, apex, tolerance, corners);
      trace(apex, to, tolerance, corners);
    } else {
      corners.push_back(from);
    }
  }

 private:
  /// The path of a vertex about the pivot.
  struct Arc {
    Vec2 start, middle, end;
    double radius;
  };

  Box2 pivots_;
  double cos_half_turn_;
  std::vector<Arc> arcs_;
};

}  // namespace

Shape swept_hull(const Shape& shape, Vec2 pivot, const Box<Freedom::count>& range,
                 double tolerance) {
  const double extent = norm(linear_part(range.low)) + norm(linear_part(range.high)) + norm(pivot) +
                        norm(shape.bounds().low) + norm(shape.bounds().high);
  // Chords cut inside the region, so it is first grown by as much as they may cut.
  const double margin = std::max(tolerance, finest_detail * extent) / std::numbers::sqrt2;
  const SweptRegion region(shape, pivot, range, margin);
  const Vec2 east = region.farthest({1, 0}), west = region.farthest({-1, 0});
  Ring corners;
  region.trace(east, west, margin, corners);
  region.trace(west, east, margin, corners);
  return Shape::polygon({corners});
}

// Polygons that do not cross are nearest at a vertex of one of them.
double clearance(const Shape& hull, const Shape& obstacle, bool hollow) {
  const std::vector<Ring> rings = obstacle.outline();
  const Shape polygon = Shape::polygon(rings);  // an ellipse gives only a bound on its distance
  double least = std::numeric_limits<double>::infinity();
  for (const Ring& ring : rings) {
    for (const Vec2 point : ring) least = std::min(least, hull.signed_distance(point));
  }
  for (const Ring& ring : hull.outline()) {
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
      if (polygon.first_hit(from, to)) return 0;
      least = std::min(least, (hollow ? -1 : 1) * polygon.signed_distance(to));
      from = to;
    }
  }
  return std::max(least, 0.0);
}

}  // namespace wakeline
