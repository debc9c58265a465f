#pragma once

#include <optional>
#include <vector>

#include "wakeline/io/color_scale.hpp"
#include "wakeline/io/shadow_map.hpp"

namespace wakeline {

/// Red, green and blue, in proportion to their light. Pixels hold about its square root.
using Radiance = Vec3;

inline Radiance radiance_of(Color color) {
  const auto channel = [&](int shift) { return squared((color >> shift & 0xff) / 255.0); };
  return {channel(16), channel(8), channel(0)};
}
inline Color color_of(const Radiance& light) {
  const auto channel = [&](int n) {
    return Color(255.5F * std::sqrt(float(std::min(1.0, std::max(0.0, light[n])))));
  };
  return channel(0) << 16 | channel(1) << 8 | channel(2);
}

/// A sun above the camera's left shoulder, and a sky all round. Both cast soft shadows.
class Lighting {
 public:
  /// What is known of a point on a surface.
  struct Spot {
    Vec3 at, normal;
    Radiance color;
    double sky;    ///< from sky_on()
    double gloss;  ///< from 0 to 1
  };

  Lighting(const Scene& scene, const Camera& camera, int threads);

  /// From 0 in a closed hollow to about 1. It changes slowly, so a mesh's points are enough.
  double sky_on(const Vec3& point, const Vec3& normal) const;
  Radiance seen(const Spot& spot) const;

 private:
  Vec3 eye_, upward_, halfway_;
  /// The sun's comes first.
  std::vector<std::optional<ShadowMap>> maps_;
};

}  // namespace wakeline
