#pragma once

#include <span>
#include <vector>

#include "wakeline/io/camera.hpp"
#include "wakeline/io/scene.hpp"

namespace wakeline {

/// What a distant light sees of some meshes (Williams 1978).
class ShadowMap {
 public:
  /// The `casters` lie in `box`, whose diagonal is to span so many `texels`.
  ShadowMap(std::span<const SceneMesh* const> casters, const Box3& box, const Vec3& toward_light,
            int texels);

  const Vec3& toward_light() const { return axes_.back; }
  /// The share of the light that reaches a surface. A shadow's edge is three texels wide.
  float light_on(const Vec3& point, const Vec3& normal) const;

 private:
  Vec3 place_of(const Vec3& point) const { return per_metre_ * axes_(point) + shift_; }

  ViewAxes axes_;
  double per_metre_;
  Vec3 shift_;
  int width_, height_;
  std::vector<float> nearest_;
};

}  // namespace wakeline
