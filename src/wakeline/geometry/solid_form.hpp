#pragma once

#include <array>
#include <memory>
#include <optional>

#include "wakeline/geometry/solid.hpp"

namespace wakeline {

struct Solid::Form {
  /// A box is a prism too, but for the exact area of its shadow.
  enum class Kind { endless, prism, box, ellipsoid, mesh };

  Kind kind;
  std::optional<Shape> outline;  ///< as placed if it is endless, and else in its own frame
  Vec3 half;                     ///< its size along its own axes, halved
  std::shared_ptr<const Mesh> triangles;
  double scale = 1;

  Vec3 center;
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< where its own point
  Box3 bounds;

  Vec3 own_direction(const Vec3& a) const {
    return {dot(axes[0], a), dot(axes[1], a), dot(axes[2], a)};
  }
  Vec3 to_own(const Vec3& point) const { return own_direction(point - center); }
  Vec3 to_world(const Vec3& own) const {
    return center + (own.x() * axes[0] + own.y() * axes[1] + own.z() * axes[2]);
  }

  /// How far it extends from its origin along a unit vector in its own frame.
  double reach(const Vec3& direction) const;
  /// The same with `bounds` found.
  Form bounded() &&;
};

}  // namespace wakeline
