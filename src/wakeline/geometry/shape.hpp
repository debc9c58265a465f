#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// A closed chain of points; the last is joined to the first.
using Ring = std::vector<Vec2>;

/// Where a rigid body stands: turned anticlockwise about its own origin, then moved to `center`.
struct Pose {
  Vec2 center;
  double angle = 0;  ///< radians
};

/// An immutable region of the plane, placed in it. Copies are cheap, and safe to share between
/// threads. Queries cost O(log vertices).
class Shape {
 public:
  /// Centred on the origin; `size` is the full width and height.
  static Shape ellipse(Vec2 size);
  static Shape circle(double diameter);
  static Shape rectangle(Vec2 size);
  /// The points that an odd number of `rings` enclose.
  static Shape polygon(std::vector<Ring> rings);

  /// The same region about its own origin, at `pose` instead of where it is.
  Shape placed(const Pose& pose) const;
  const Pose& pose() const;

  /// Negative inside. Its magnitude never exceeds the distance to the outline, and equals it for
  /// circles and polygons.
  double signed_distance(Vec2 point) const;

  /// The fraction of the way from `from` to `to` at which that segment first meets the outline,
  /// from either side.
  std::optional<double> first_hit(Vec2 from, Vec2 to) const;

  /// The smallest box around the shape as placed.
  Box2 bounds() const;
  double area() const;
  /// The outline as placed, fine enough to draw.
  std::vector<Ring> outline() const;
};

}  // namespace wakeline
