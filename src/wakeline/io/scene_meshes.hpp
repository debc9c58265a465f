#pragma once

#include <functional>
#include <span>

#include "wakeline/io/scene.hpp"
#include "wakeline/io/surface_map.hpp"

// The makings of a scene.
namespace wakeline {

constexpr SceneMesh::Point as_point(const Vec3& a) {
  return {float(a[0]), float(a[1]), float(a[2])};
}
constexpr Vec3 as_vec(const SceneMesh::Point& a) { return {a[0], a[1], a[2]}; }
/// Of unit length, unless it has none.
inline SceneMesh::Point as_normal(const Vec3& a) {
  return as_point(a / std::max(norm(a), std::numeric_limits<double>::min()));
}

SceneMesh body_mesh(const SurfaceMap& surface);

/// The box around all that stands in the framed one, but for the ground.
std::optional<Box3> bounds_in(const Scene& scene);

/// Adds a smooth sheet through the points `at(i, j)`, for i up to `rows` and j up to `columns`. Its
/// normals are along the cross product of the directions of i and j. If it `is_tube`, the last j is
/// the first again.
void add_sheet(SceneMesh& mesh, int rows, int columns, bool is_tube,
               const std::function<Vec3(int i, int j)>& at);

/// Across the axis `upward`, over the `domain`, and finest over `framed`. `height` is given points
/// on the domain's floor.
SceneMesh ground_mesh(const Box3& domain, const Box3& framed, int upward,
                      const std::function<double(const Vec3&)>& height);

}  // namespace wakeline
