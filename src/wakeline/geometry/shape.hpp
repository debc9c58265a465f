#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

/// Where a rigid body stands: turned anticlockwise about its own origin, then moved to `center`.
struct Pose {
  Vec2 center;
  double angle = 0;  ///< radians
};

class Region;

/// An immutable region of the plane, placed in it. Copies are cheap, and safe to share between
/// threads. Queries cost O(log vertices).
class Shape {
 public:
  /// Centred on the origin; `size` is the full width and height.
  static Shape ellipse(Vec2 size);
  static Shape circle(double diameter);
  static Shape rectangle(Vec2 size);
  /// The points that an odd number of `rings` enclose. Rings may touch, but not cross.
  static Shape polygon(std::vector<Ring> rings);

  /// The same region about its own origin, at `pose` instead of where it is.
  Shape placed(const Pose& pose) const;
  const Pose& pose() const;

  /// Negative inside. Its magnitude never exceeds the distance to the outline, and equals it for
  /// circles and polygons.
  double signed_distance(Vec2 point) const;

  /// The fraction of the way from `from` to `to` at which that segment first meets the outline,
  /// from either side. An end within rounding of the outline meets it; a segment of no length
  /// meets nothing.
  std::optional<double> first_hit(Vec2 from, Vec2 to) const;

  /// The smallest box around the shape as placed.
  Box2 bounds() const;
  double area() const;
  /// The outline as placed, fine enough to draw.
  std::vector<Ring> outline() const;

 private:
  Shape(std::shared_ptr<const Region> region, const Pose& pose);

  Vec2 to_local(Vec2 point) const;
  Vec2 to_world(Vec2 point) const;

  std::shared_ptr<const Region> region_;
  Pose pose_;
  Vec2 x_axis_;  ///< the direction in which the region's own x axis points
  Box2 bounds_;
};

}  // namespace wakeline
