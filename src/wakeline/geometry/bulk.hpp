#pragma once

#include <functional>

#include "wakeline/geometry/rigid.hpp"
#include "wakeline/geometry/solid.hpp"

namespace wakeline {

/// How a solid's volume is spread, as placed. That of an endless prism is for a unit of its length.
struct Bulk {
  double volume = 0;
  Vec3 centroid;
  /// Means over the volume of products of the offsets from the centroid.
  std::array<Vec3, 3> spread;

  /// Of an endless prism: this much of it, about the same centroid.
  Bulk over_span(double span) const;
  /// The reverse.
  Bulk per_span(double span) const;
  /// The tensor of a `mass` that is spread like this about a centre at `arm` from the pivot.
  std::array<Vec3, 3> inertia(double mass, const Vec3& arm) const;
};

/// Exact for ellipsoids and prisms that lie within `region`. Of others it takes the part there, to
/// about 0.1 %, and asks which points are inside. A sheet has no volume, and its area's spread.
Bulk bulk_of(const Solid& solid, const Box3& region,
             const std::function<bool(const Vec3&)>& is_inside);

/// Of a solid's surface, whose area stands as its volume.
Bulk shell_of(const Solid& solid);

/// The added mass of each freedom but the tilts, in unbounded inviscid fluid of unit density, of
/// the ellipsoid that is spread alike along x, y and z (Lamb 1932, §§114–115). The angle's is a
/// moment of inertia about `axis` through `pivot`.
DofVector ellipsoid_added_mass(const Bulk& bulk, const Vec3& pivot, const Vec3& axis);

}  // namespace wakeline
