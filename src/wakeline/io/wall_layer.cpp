#include "wakeline/io/wall_layer.hpp"

#include <set>

#include "wakeline/grid/patch.hpp"
#include "wakeline/io/scene_meshes.hpp"

namespace wakeline {

WallLayer::WallLayer(const Grid3& grid, const Scene& scene, double thickness)
    : edge_width_(std::max(4 * grid.spacing, 0.6 * thickness)),
      reach_(std::max(thickness + edge_width_ / 2, edge_width_)) {
  using enum SceneMesh::Kind;
  const bool is_on_ground =
      thickness > 0 && std::ranges::count(scene.meshes, body, &SceneMesh::kind) == 0;
  std::vector<Vec3> points;
  std::set<Cell3> taken;  // a few points within the reach are enough
  for (const SceneMesh& mesh : scene.meshes) {
    if (mesh.kind != (is_on_ground ? ground : body)) continue;
    for (const SceneMesh::Point& point : mesh.points) {
      const Vec3 at = as_vec(point), place = 8 / reach_ * (at - grid.origin);
      const Block cells = cells_around(grid, Box3{at, at}.grown(reach_));
      if (cells.count() == 0 ||
          !taken.insert({int(place.x()), int(place.y()), int(place.z())}).second)
        continue;
      cells_ = points.empty() ? cells : cells_.joined(cells);
      points.push_back(at);
    }
  }
  squared_gaps_.assign(cells_.count(), INFINITY);
  for (const Vec3& at : points) add_wall_point(grid, at);
}

void WallLayer::add_wall_point(const Grid3& grid, const Vec3& at) {
  const Block cells = cells_around(grid, Box3{at, at}.grown(reach_));
  std::vector<float> along_x(cells.size(0));
  for (int i = 0; i < cells.size(0); ++i)
    along_x[i] = float(squared(grid.center({cells.low[0] + i, 0, 0}).x() - at.x()));
  cells.layer(0, cells.low[0]).for_each([&](const Cell3& first) {
    const Vec3 arm = grid.center(first) - at;
    const auto across = float(squared(arm.y()) + squared(arm.z()));
    float* row = &squared_gaps_[cells_.place(first)];
    for (std::size_t i = 0; i < along_x.size(); ++i) row[i] = std::min(row[i], across + along_x[i]);
  });
}

}  // namespace wakeline
