#include "wakeline/io/isosurface.hpp"

#include <utility>

#include "wakeline/core/disjoint_sets.hpp"
#include "wakeline/io/scene_meshes.hpp"

namespace wakeline {
namespace {

/// A cube's corner n is on the high side along each axis whose bit it has.
Vec3 cube_corner(int n) { return {double(n & 1), double(n >> 1 & 1), double(n >> 2 & 1)}; }

/// Gives each cube that the surface crosses one point, and each edge that it crosses the quad of
/// the four cubes around that.
class SurfaceNet {
 public:
  SurfaceNet(const Volume& volume, float level)
      : grid_(volume.grid),
        values_(volume.values.data()),
        strides_(volume.strides()),
        level_(level),
        numbers_(2 * strides_[1]) {
    for (int n = 0; n < 8; ++n)
      corners_[n] = (n & 1) + (n >> 1 & 1) * strides_[1] + (n >> 2 & 1) * strides_[2];
  }

  SceneMesh mesh() && {
    for (int j = 1; j < grid_.cells[1] - 2; ++j) {
      for (int k = 1; k < grid_.cells[2] - 2; ++k) add_row(j, k);
    }
    return std::move(mesh_);
  }

 private:
  void add_row(int j, int k) {
    const std::ptrdiff_t row = j * strides_[1] + k * strides_[2];
    const auto inside_at = [&](int i) {
      unsigned bits = 0;
      for (int n = 0; n < 8; n += 2) bits |= unsigned(values_[row + i + corners_[n]] > level_) << n;
      return bits;
    };
    unsigned behind = inside_at(1);
    for (int i = 1; i < grid_.cells[0] - 2; ++i) {
      const unsigned ahead = inside_at(i + 1), inside = std::exchange(behind, ahead) | ahead << 1;
      if (inside == 0 || inside == 0xff) continue;
      add_point({i, j, k}, row + i, inside);
      for (const int axis : {0, 1, 2}) {
        if ((inside & 1) != (inside >> (1 << axis) & 1)) add_quad(row + i, axis, (inside & 1) != 0);
      }
    }
  }

  void add_point(const Cell3& cube, std::ptrdiff_t place, unsigned inside) {
    Vec3 sum;
    int crossings = 0;
    for (int from = 0; from < 8; ++from) {
      for (const int axis : {0, 1, 2}) {
        const int to = from | 1 << axis;
        if ((inside >> from & 1) == (inside >> to & 1)) continue;
        const float first = values_[place + corners_[from]];
        sum += cube_corner(from);
        sum[axis] += (level_ - first) / (values_[place + corners_[to]] - first);
        ++crossings;
      }
    }
    const Vec3 within = sum / crossings;
    number_at(place) = std::uint32_t(mesh_.points.size());
    mesh_.points.push_back(as_point(grid_.center(cube) + grid_.spacing * within));
    mesh_.normals.push_back(as_normal(-gradient(place, within)));
  }

  Vec3 gradient(std::ptrdiff_t place, const Vec3& within) const {
    Vec3 sum;
    for (int n = 0; n < 8; ++n) {
      double weight = 1;
      for (const int axis : {0, 1, 2})
        weight *= (n >> axis & 1) != 0 ? within[axis] : 1 - within[axis];
      const float* corner = values_ + place + corners_[n];
      for (const int axis : {0, 1, 2})
        sum[axis] += weight * (corner[strides_[axis]] - corner[-strides_[axis]]);
    }
    return sum;
  }

  /// Around the edge from a cube's first corner along `axis`. It is cut along its shorter diagonal.
  void add_quad(std::ptrdiff_t place, int axis, bool faces_along) {
    const std::ptrdiff_t u = strides_[(axis + 1) % 3], v = strides_[(axis + 2) % 3];
    std::array quad{number_at(place), number_at(place - u), number_at(place - u - v),
                    number_at(place - v)};
    if (!faces_along) std::swap(quad[1], quad[3]);
    const auto diagonal = [&](int n) {
      return norm(as_vec(mesh_.points[quad[n]]) - as_vec(mesh_.points[quad[n + 2]]));
    };
    if (diagonal(1) < diagonal(0)) std::rotate(quad.begin(), quad.begin() + 1, quad.end());
    mesh_.triangles.push_back({quad[0], quad[1], quad[2]});
    mesh_.triangles.push_back({quad[0], quad[2], quad[3]});
  }

  /// Only the last two layers of cubes are needed.
  std::uint32_t& number_at(std::ptrdiff_t place) { return numbers_[place % std::ssize(numbers_)]; }

  Grid3 grid_;
  const float* values_;
  std::array<std::ptrdiff_t, 3> strides_;
  std::array<std::ptrdiff_t, 8> corners_{};
  float level_;
  std::vector<std::uint32_t> numbers_;
  SceneMesh mesh_;
};

/// Moves each of the `values` a `share` of the way to the mean of its neighbours'. On a closed
/// mesh, each neighbour follows a point in one triangle.
void relax_on(const SceneMesh& mesh, float share, std::vector<SceneMesh::Point>& values) {
  std::vector<std::array<float, 4>> sums(values.size());  // of the differences, and their count
  for (const auto& corners : mesh.triangles) {
    for (const int n : {0, 1, 2}) {
      const std::uint32_t own = corners[n], next = corners[(n + 1) % 3];
      for (const int axis : {0, 1, 2}) sums[own][axis] += values[next][axis] - values[own][axis];
      ++sums[own][3];
    }
  }
  for (std::size_t n = 0; n < values.size(); ++n) {
    for (const int axis : {0, 1, 2}) values[n][axis] += share / sums[n][3] * sums[n][axis];
  }
}

}  // namespace

void smooth(SceneMesh& mesh) {
  for (const float share : {0.7F, 0.7F, -0.7F, 0.7F, -0.7F}) relax_on(mesh, share, mesh.points);
  for (const float share : {0.8F, 0.8F}) relax_on(mesh, share, mesh.normals);
  for (SceneMesh::Point& normal : mesh.normals) normal = as_normal(as_vec(normal));
}

SceneMesh isosurface(const Volume& volume, float level) { return SurfaceNet(volume, level).mesh(); }

void drop_specks(SceneMesh& mesh, double size) {
  const auto count = std::uint32_t(mesh.points.size());
  DisjointSets parts(count);
  for (const auto& [a, b, c] : mesh.triangles) {
    parts.join(a, b);
    parts.join(a, c);
  }
  std::vector<Box3> boxes(count);  // by the part's first point
  for (std::uint32_t n = 0; n < count; ++n) {
    const Box3 own{as_vec(mesh.points[n]), as_vec(mesh.points[n])};
    boxes[parts.least(n)] = parts.least(n) == n ? own : boxes[parts.least(n)].joined(own);
  }
  const auto is_speck = [&](std::uint32_t n) { return norm(boxes[parts.least(n)].size()) <= size; };

  std::vector<std::uint32_t> numbers(count);
  std::uint32_t kept = 0;
  for (std::uint32_t n = 0; n < count; ++n) {
    if (is_speck(n)) continue;
    mesh.points[kept] = mesh.points[n];
    mesh.normals[kept] = mesh.normals[n];
    numbers[n] = kept++;
  }
  mesh.points.resize(kept);
  mesh.normals.resize(kept);
  std::erase_if(mesh.triangles, [&](const auto& triangle) { return is_speck(triangle[0]); });
  for (auto& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle) corner = numbers[corner];
  }
}

}  // namespace wakeline
