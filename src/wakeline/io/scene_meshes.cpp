#include "wakeline/io/scene_meshes.hpp"

namespace wakeline {
namespace {

/// Along the longer side of the framed ground.
constexpr int ground_steps = 120;

/// From `low` to `high`, `step` apart from `from` to `to`, and ever further apart beyond.
std::vector<double> graded_stations(double low, double from, double to, double high, double step) {
  constexpr double growth = 1.15;
  std::vector<double> all;
  for (double at = from, gap = step; at > low; gap *= growth)
    all.push_back(at = std::max(at - gap, low));
  std::ranges::reverse(all);
  const int count = 1 + int((to - from) / step);
  for (int n = 0; n <= count; ++n) all.push_back(std::lerp(from, to, double(n) / count));
  for (double gap = step; all.back() < high; gap *= growth)
    all.push_back(std::min(all.back() + gap, high));
  return all;
}

/// A corner whose normal is that of a face beyond a crease gets a copy, with this triangle's.
void sharpen(SceneMesh& mesh, std::array<std::uint32_t, 3>& triangle) {
  const double least_cosine = std::cos(radians(30));
  const auto corner = [&](int n) { return as_vec(mesh.points[triangle[n]]); };
  const Vec3 own = as_vec(as_normal(cross3(corner(1) - corner(0), corner(2) - corner(0))));
  const auto agreement = [&](std::uint32_t n) { return dot(as_vec(mesh.normals[n]), own); };
  const std::uint32_t best = std::ranges::max(triangle, {}, agreement);
  const SceneMesh::Point normal =
      agreement(best) >= least_cosine ? mesh.normals[best] : as_point(own);
  for (std::uint32_t& n : triangle) {
    if (agreement(n) >= least_cosine || own == Vec3{}) continue;
    mesh.points.push_back(mesh.points[n]);
    mesh.values.push_back(mesh.values[n]);
    mesh.normals.push_back(normal);
    n = std::uint32_t(mesh.points.size() - 1);
  }
}

}  // namespace

SceneMesh body_mesh(const SurfaceMap& surface) {
  SceneMesh mesh{.name = surface.name, .triangles = surface.triangles};
  for (const SurfaceMap::Point& point : surface.points) {
    mesh.points.push_back(as_point(point.at));
    mesh.normals.push_back(as_point(point.normal));
    mesh.values.push_back(float(point.cp));
  }
  for (auto& triangle : mesh.triangles) sharpen(mesh, triangle);
  return mesh;
}

std::optional<Box3> bounds_in(const Scene& scene) {
  std::optional<Box3> all;
  for (const SceneMesh& mesh : scene.meshes) {
    if (mesh.kind == SceneMesh::Kind::ground) continue;
    for (const SceneMesh::Point& point : mesh.points) {
      const Box3 own{as_vec(point), as_vec(point)};
      if (scene.framed.overlaps(own)) all = own.joined(all.value_or(own));
    }
  }
  return all && norm(all->size()) > 0 ? all : std::nullopt;
}

void add_sheet(SceneMesh& mesh, int rows, int columns, bool is_tube,
               const std::function<Vec3(int, int)>& at) {
  const int width = is_tube ? columns : columns + 1;
  const auto place = [&](int i, int j) {
    return std::clamp(i, 0, rows) * width +
           (is_tube ? (j + width) % width : std::clamp(j, 0, columns));
  };
  std::vector<Vec3> points(std::size_t(rows + 1) * width);
  for (int n = 0; n < std::ssize(points); ++n) points[n] = at(n / width, n % width);

  const auto first = std::uint32_t(mesh.points.size());
  const auto number = [&](int i, int j) { return first + std::uint32_t(place(i, j)); };
  for (int n = 0; n < std::ssize(points); ++n) {
    const int i = n / width, j = n % width;
    mesh.points.push_back(as_point(points[n]));
    mesh.normals.push_back(as_normal(cross3(points[place(i + 1, j)] - points[place(i - 1, j)],
                                            points[place(i, j + 1)] - points[place(i, j - 1)])));
    if (i == rows || j == columns) continue;
    mesh.triangles.push_back({number(i, j), number(i + 1, j), number(i + 1, j + 1)});
    mesh.triangles.push_back({number(i, j), number(i + 1, j + 1), number(i, j + 1)});
  }
}

SceneMesh ground_mesh(const Box3& domain, const Box3& framed, int upward,
                      const std::function<double(const Vec3&)>& height) {
  const int first = (upward + 1) % 3, second = (upward + 2) % 3;
  const double step = std::max(framed.size()[first], framed.size()[second]) / ground_steps;
  const auto stations = [&](int axis) {
    return graded_stations(domain.low[axis], framed.low[axis], framed.high[axis], domain.high[axis],
                           step);
  };
  const std::vector<double> rows = stations(first), columns = stations(second);
  SceneMesh mesh{.name = "ground", .kind = SceneMesh::Kind::ground};
  add_sheet(mesh, int(rows.size()) - 1, int(columns.size()) - 1, false, [&](int i, int j) {
    Vec3 point = domain.low;
    point[first] = rows[i];
    point[second] = columns[j];
    point[upward] = height(point);
    return point;
  });
  for (const SceneMesh::Point& point : mesh.points) mesh.values.push_back(point[upward]);
  return mesh;
}

}  // namespace wakeline
