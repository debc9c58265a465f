#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/ring.hpp"
#include "wakeline/geometry/shape_view.hpp"

namespace wakeline {

/// Where a rigid body stands: turned anticlockwise about its own origin, then moved to `center`.
struct Pose {
  Vec2 center;
  double angle = 0;  ///< radians
};

/// An immutable region of the plane, placed in it. Copies are cheap, and safe to share between
/// threads.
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
  const Pose& pose() const { return pose_; }

  /// Valid as long as any copy of the shape, however placed. It describes the next two queries.
  const ShapeView& view() const { return view_; }
  double signed_distance(Vec2 point) const;
  std::optional<double> first_hit(Vec2 from, Vec2 to) const;

  /// The smallest box around the shape as placed.
  Box2 bounds() const { return view_.bounds; }
  double area() const;
  /// The outline as placed, fine enough to draw.
  std::vector<Ring> outline() const;

 private:
  struct Region;

  Shape(std::shared_ptr<const Region> region, const Pose& pose);

  std::shared_ptr<const Region> region_;
  Pose pose_;
  ShapeView view_;
};

}  // namespace wakeline
