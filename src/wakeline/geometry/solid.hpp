#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/mesh.hpp"
#include "wakeline/geometry/rigid.hpp"
#include "wakeline/geometry/shape.hpp"

namespace wakeline {

/// An immutable body in space, placed in it. Copies are cheap, and safe to share between threads.
class Solid {
 public:
  /// The endless prism along z over an outline, where that stands. It is what a plane flow has, and
  /// its queries give the outline's own bits.
  Solid(const Shape& outline);  // NOLINT(google-explicit-constructor)

  /// These lie about the origin. A `size` is the full one along each axis.
  static Solid prism(const Shape& outline, double span);
  static Solid ellipsoid(const Vec3& size);
  static Solid box(const Vec3& size);
  /// With the middle of its box at the origin, and `scale` metres to a unit of its file.
  static Solid of(std::shared_ptr<const Mesh> mesh, double scale);

  /// The same body, turned by `angle` radians about the unit vector `axis` through its own origin,
  /// which then goes to `center`. Quarter turns about x, y or z are exact. Not if it is endless.
  Solid placed(const Vec3& center, const Vec3& axis = {0, 0, 1}, double angle = 0) const;
  /// From where it is. An endless prism only turns about z.
  Solid moved(const Placement& placement) const;
  /// It takes no longer for a large mesh. An endless prism's centre moves along z too.
  Solid shifted(const Vec3& by) const;

  bool is_endless() const;
  /// Of an endless prism: its outline, as placed.
  const Shape& section() const;
  /// Null unless it is one.
  const Mesh* mesh() const;

  /// Where its own origin is.
  Vec3 center() const;
  /// The smallest box around it as placed, which is infinite along an endless prism.
  Box3 bounds() const;
  /// Its largest extent along its own axes, other than a prism's span.
  double length() const;
  /// The greatest distance of its surface from the line through `point` along the unit vector
  /// `axis`, or from the point itself if `axis` is zero. Of an ellipsoid it may be a bound.
  double farthest_from(const Vec3& point, const Vec3& axis) const;
  /// Whether a turn about `axis` through its centre leaves its surface where it is. No mesh does.
  bool is_round_about(const Vec3& axis) const;

  /// Negative inside, and its magnitude never exceeds the distance to the surface. A mesh has no
  /// inside of its own, so its distance is positive; it is exact up to `reach`, and continuous.
  double signed_distance(const Vec3& point, double reach) const;
  /// The fraction of the way from `from` to `to` at which that segment first meets the surface,
  /// from either side. No segment slips between two triangles that share an edge.
  std::optional<double> first_hit(const Vec3& from, const Vec3& to) const;

  /// The area of the shadow that its part within `region` casts along the unit vector `direction`.
  /// It is exact for a whole ellipsoid or box, and for an endless prism across its axis; else it is
  /// good to 0.1 %.
  double frontal_area(const Vec3& direction, const Box3& region) const;
  /// A few hundred points spread over its surface within `region`. None if it has none there.
  std::vector<Vec3> surface_points(const Box3& region) const;
  /// The segments in which a plane across the axis `normal` cuts its surface within `region`, fine
  /// enough to draw. Their coordinates are along the other two axes, in order.
  std::vector<Edge> cut(int normal, double position, const Box3& region) const;

  /// Calls `visit` on triangles that cover its surface within `region`, and may reach beyond it.
  /// They are a mesh's own. Curves are divided at every degree.
  void for_each_facet(const Box3& region, const std::function<void(const Triangle&)>& visit) const;
  /// Of a mesh: the parts that a segment crosses, in order and as often as it does.
  std::vector<std::uint32_t> parts_crossed(const Vec3& from, const Vec3& to) const;

  /// What it is made of; see solid_form.hpp.
  struct Form;
  const Form& form() const { return *form_; }

 private:
  explicit Solid(Form form);

  std::shared_ptr<const Form> form_;
};

}  // namespace wakeline
