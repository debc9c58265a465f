#include "wakeline/geometry/decimation.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace wakeline {
namespace {

/// A fan of more would be slivers, which are slow to search among.
constexpr std::size_t most_faces_at_a_vertex = 14;

/// The mean square distance to some planes, by their areas.
class Quadric {
 public:
  void add(const Triangle& triangle) {
    const Vec3 normal = cross3(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    const double area = norm(normal);
    if (area == 0) return;
    const Vec<4> plane{normal.x(), normal.y(), normal.z(), -dot(normal, triangle[0])};
    for (int i = 0; i < 4; ++i) rows_[i] += plane[i] / area * plane;
    area_ += area;
  }
  void add(const Quadric& other) {
    for (int i = 0; i < 4; ++i) rows_[i] += other.rows_[i];
    area_ += other.area_;
  }
  double at(const Vec3& point) const {
    const Vec<4> place{point.x(), point.y(), point.z(), 1};
    double sum = 0;
    for (int i = 0; i < 4; ++i) sum += place[i] * dot(rows_[i], place);
    return area_ > 0 ? sum / area_ : 0;
  }

 private:
  std::array<Vec<4>, 4> rows_;
  double area_ = 0;
};

/// A vertex only ever moves onto a neighbour, so faces that shared an edge still do.
class Decimator {
 public:
  Decimator(const TriangleTree& tree, double tolerance)
      : vertices_(tree.vertices()),
        faces_(tree.faces()),
        around_(vertices_.size()),
        quadrics_(vertices_.size()),
        tolerance_(tolerance) {
    for (std::uint32_t face = 0; face < faces_.size(); ++face) {
      for (const std::uint32_t corner : faces_[face]) {
        around_[corner].push_back(face);
        quadrics_[corner].add(tree.triangle(face));
      }
    }
  }

  /// Returns how many vertices it removed. None is next to another, which keeps the faces even.
  std::size_t collapse_edges() {
    std::vector<bool> is_touched(vertices_.size());
    std::size_t removed = 0;
    for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
      if (is_touched[vertex]) continue;
      std::vector<std::uint32_t> ring = closed_ring_around(vertex);
      std::ranges::stable_sort(ring, {}, [&](std::uint32_t to) {
        const Vec3 edge = vertices_[to] - vertices_[vertex];
        return dot(edge, edge);
      });
      const auto target =
          std::ranges::find_if(ring, [&](std::uint32_t to) { return may_move(vertex, to); });
      if (target == ring.end()) continue;
      move(vertex, *target);
      for (const std::uint32_t neighbour : ring) is_touched[neighbour] = true;
      ++removed;
    }
    return removed;
  }

  Mesh finish(const Vec3& origin) const {
    std::vector<Vec3> used;
    std::vector<std::uint32_t> numbers(vertices_.size());
    std::vector<Face> kept;
    for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
      numbers[vertex] = used.size();
      if (!around_[vertex].empty()) used.push_back(origin + vertices_[vertex]);
    }
    for (const auto& [a, b, c] : faces_) {
      if (a != b && b != c && c != a) kept.push_back({numbers[a], numbers[b], numbers[c]});
    }
    return {std::move(used), std::move(kept)};
  }

 private:
  static bool has(const Face& face, std::uint32_t vertex) {
    return std::ranges::count(face, vertex) > 0;
  }

  /// Its neighbours, or none unless each edge to them has just two faces.
  std::vector<std::uint32_t> closed_ring_around(std::uint32_t vertex) const {
    std::vector<std::uint32_t> ring;
    for (const std::uint32_t face : around_[vertex])
      std::ranges::remove_copy(faces_[face], std::back_inserter(ring), vertex);
    std::ranges::sort(ring);
    for (std::size_t n = 0; n < ring.size(); n += 2) {
      if (ring[n] != ring[n + 1] || (n > 0 && ring[n] == ring[n - 1])) return {};
    }
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    return ring;
  }

  Vec3 normal_of(const Face& face) const {
    return cross3(vertices_[face[1]] - vertices_[face[0]], vertices_[face[2]] - vertices_[face[0]]);
  }

  /// Not if a face would fold over, or come to lie on another.
  bool may_move(std::uint32_t from, std::uint32_t to) const {
    const std::size_t fan = around_[from].size() + around_[to].size() - 4;
    if (quadrics_[from].at(vertices_[to]) > squared(tolerance_) ||
        fan > std::max(most_faces_at_a_vertex, around_[to].size()))
      return false;
    return std::ranges::none_of(around_[from], [&](std::uint32_t number) {
      Face face = faces_[number];
      if (has(face, to)) return false;
      const Vec3 before = normal_of(face);
      std::ranges::replace(face, from, to);
      const Vec3 after = normal_of(face);
      const auto is_twin = [&](std::uint32_t other) {
        return std::ranges::is_permutation(faces_[other], face);
      };
      return dot(before, after) <= 0.5 * norm(before) * norm(after) ||
             std::ranges::any_of(around_[to], is_twin);
    });
  }

  void move(std::uint32_t from, std::uint32_t to) {
    quadrics_[to].add(quadrics_[from]);
    for (const std::uint32_t number : std::exchange(around_[from], {})) {
      Face& face = faces_[number];
      if (has(face, to)) {
        for (const std::uint32_t corner : face) std::erase(around_[corner], number);
      } else {
        around_[to].push_back(number);
      }
      std::ranges::replace(face, from, to);
    }
  }

  const std::vector<Vec3>& vertices_;
  std::vector<Face> faces_;
  std::vector<std::vector<std::uint32_t>> around_;  ///< by vertex: its faces
  std::vector<Quadric> quadrics_;
  double tolerance_;
};

}  // namespace

Mesh decimated(const Mesh& mesh, double tolerance) {
  Decimator decimator(mesh.tree(), tolerance);
  for (std::size_t left = mesh.tree().vertices().size();;) {
    const std::size_t removed = decimator.collapse_edges();
    if (100 * removed <= left) return decimator.finish(mesh.bounds().center());
    left -= removed;
  }
}

}  // namespace wakeline
