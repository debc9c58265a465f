#include "wakeline/io/shadow_map.hpp"

#include "wakeline/io/raster.hpp"
#include "wakeline/io/scene_meshes.hpp"

namespace wakeline {

ShadowMap::ShadowMap(std::span<const SceneMesh* const> casters, const Box3& box,
                     const Vec3& toward_light, int texels)
    : axes_(ViewAxes::from(toward_light, {0, 0, 1})), per_metre_(texels / norm(box.size())) {
  constexpr int margin = 4;
  const auto texels_along = [&](const Vec3& axis) {
    double length = 0;
    for (const int n : {0, 1, 2}) length += std::abs(axis[n]) * box.size()[n];
    return int(per_metre_ * length) + 2 * margin;
  };
  width_ = texels_along(axes_.right);
  height_ = texels_along(axes_.up);
  shift_ = Vec3{width_ / 2.0, height_ / 2.0, 0} - place_of(box.center());
  nearest_.assign(std::size_t(width_) * height_, -std::numeric_limits<float>::max());

  std::vector<RasterPoint> corners;
  for (const SceneMesh* mesh : casters) {
    corners.resize(mesh->points.size());
    std::ranges::transform(mesh->points, corners.begin(), [&](const SceneMesh::Point& point) {
      const Vec3 at = place_of(as_vec(point));
      return RasterPoint::at(at.x(), at.y(), at.z());
    });
    for (const auto& [a, b, c] : mesh->triangles) {
      rasterise(corners[a], corners[b], corners[c], width_, {0, height_ - 1},
                [&](int x, int y, float nearness) {
                  float& nearest = nearest_[y * width_ + x];
                  nearest = std::max(nearest, nearness);
                });
    }
  }
}

float ShadowMap::light_on(const Vec3& point, const Vec3& normal) const {
  // Lifted off its surface by the filter's reach, so that it does not shade itself.
  const Vec3 at = place_of(point + 2 / per_metre_ * normal) - Vec3{1.5, 1.5, -0.5};
  if (!(at.x() >= 0 && at.x() < width_ - 3 && at.y() >= 0 && at.y() < height_ - 3)) return 1;
  const int x = int(at.x()), y = int(at.y());
  const auto right = float(at.x() - x), down = float(at.y() - y), own = float(at.z());
  const std::array across{1 - right, 1.0F, 1.0F, right}, upright{1 - down, 1.0F, 1.0F, down};
  std::array<float, 4> columns{};
  for (int j = 0; j < 4; ++j) {
    const float* row = &nearest_[(y + j) * width_ + x];
    for (int i = 0; i < 4; ++i) columns[i] += upright[j] * float(row[i] < own);
  }
  float sum = 0;
  for (int i = 0; i < 4; ++i) sum += across[i] * columns[i];
  return sum / 9;
}

}  // namespace wakeline
