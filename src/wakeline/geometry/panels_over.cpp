// A solid's panels, by clustering its surface in the cubes of a grid (Rossignac & Borrel 1993).
#include <algorithm>
#include <unordered_map>

#include "wakeline/core/linear_system.hpp"
#include "wakeline/geometry/panels.hpp"

namespace wakeline {
namespace {

/// Within a cube, facets whose normals have this cosine are one panel: some 45 degrees.
constexpr double least_panel_cosine = 0.7;
/// Against the pull of the facets' planes on a cube's corner, that of their middle.
constexpr double pull_of_the_middle = 0.02;

/// In cubes, from the region's lowest corner.
class Clustering {
 public:
  explicit Clustering(const Box3& region) : region_(region) {}

  /// An edge is halved for its own length alone, so neighbours are split alike.
  void add(Triangle facet) {
    if (!bounds_of(facet).overlaps(region_)) return;
    const auto length = [&](int n) { return norm(facet[(n + 1) % 3] - facet[n]); };
    const int longest = std::ranges::max(std::array{0, 1, 2}, {}, length);
    // A facet counts whole or not at all, so those at the region's edge must be slight.
    if (length(longest) <= (region_.encloses(bounds_of(facet)) ? 1 : 1.0 / 32))
      return add_small(facet);
    std::rotate(facet.begin(), facet.begin() + longest, facet.end());
    const Vec3 middle = (facet[0] + facet[1]) / 2;
    add({facet[0], middle, facet[2]});
    add({middle, facet[1], facet[2]});
  }

  /// Each piece gives two panels in a row, which face opposite ways.
  Panelling both_sides(const Vec3& origin, double size, double standoff) {
    Panelling all;
    for (const Piece& piece : pieces_) {
      for (const double way : {1, -1}) {
        all.panels.push_back({origin + size * in_region(piece.moment / piece.weight),
                              way * size * size * piece.area,
                              origin + size * piece.foot + way * standoff * piece.facing,
                              origin + size * in_region(cubes_[piece.cube].corner())});
      }
    }
    std::ranges::sort(triangles_);
    triangles_.erase(std::unique(triangles_.begin(), triangles_.end()), triangles_.end());
    for (const auto& [a, b, c] : triangles_)
      all.triangles.insert(all.triangles.end(),
                           {{2 * a, 2 * b, 2 * c}, {2 * a + 1, 2 * c + 1, 2 * b + 1}});
    return all;
  }

 private:
  /// The facets in a cube that face one way.
  struct Piece {
    std::uint32_t cube;
    Vec3 area, moment;
    double weight = 0;
    Vec3 foot, facing;  ///< the middle and the normal of its largest facet
    double largest = 0;
  };

  struct Cube {
    std::vector<std::uint32_t> pieces;
    Vec3 low;
    // Sums by area, from `low`.
    std::array<Vec3, 3> planes{};
    Vec3 heights, moment;
    double weight = 0;

    /// The point nearest to its facets' planes (Lindstrom 2000).
    Vec3 corner() const {
      std::array<Vec3, 3> matrix = planes;
      for (const int axis : {0, 1, 2}) matrix[axis][axis] += pull_of_the_middle * weight;
      Vec3 point = solve(matrix, heights + pull_of_the_middle * moment);
      for (double& coordinate : point.components) coordinate = clamped(coordinate, 0, 1);
      return low + point;
    }
  };

  Vec3 in_region(Vec3 point) const {
    for (const int axis : {0, 1, 2})
      point[axis] = clamped(point[axis], region_.low[axis] + 1e-6, region_.high[axis] - 1e-6);
    return point;
  }

  std::uint32_t cube_at(const Vec3& point) {
    Vec3 low;
    std::uint64_t key = 0;
    for (const int axis : {0, 1, 2}) {
      low[axis] = std::floor(point[axis]);
      key = key << 21 ^ std::uint64_t(std::max(low[axis] + 2, 0.0));
    }
    const auto [entry, is_new] = places_.try_emplace(key, cubes_.size());
    if (is_new) cubes_.push_back({.low = low});
    return entry->second;
  }

  std::uint32_t piece_in(std::uint32_t cube, const Vec3& normal) {
    for (const std::uint32_t piece : cubes_[cube].pieces) {
      const Vec3& area = pieces_[piece].area;
      if (dot(area, normal) > least_panel_cosine * norm(area)) return piece;
    }
    pieces_.push_back({cube});
    return cubes_[cube].pieces.emplace_back(pieces_.size() - 1);
  }

  /// A third of it goes to the cube of each corner.
  void add_small(const Triangle& facet) {
    const Vec3 middle = (facet[0] + facet[1] + facet[2]) / 3;
    const Vec3 area = cross3(facet[1] - facet[0], facet[2] - facet[0]) / 6;
    const double weight = norm(area);
    if (weight < 1e-14 || !region_.contains(middle)) return;
    const Vec3 normal = area / weight;
    std::array<std::uint32_t, 3> cubes{}, corners{};
    for (const int n : {0, 1, 2}) {
      Cube& cube = cubes_[cubes[n] = cube_at(facet[n])];
      for (const int axis : {0, 1, 2}) cube.planes[axis] += area[axis] * normal;
      cube.heights += dot(facet[n] - cube.low, normal) * area;
      cube.moment += weight * (facet[n] - cube.low);
      cube.weight += weight;
      Piece& piece = pieces_[corners[n] = piece_in(cubes[n], normal)];
      piece.area += area;
      piece.moment += weight * (facet[n] + middle) / 2;
      piece.weight += weight;
      if (weight <= piece.largest) continue;
      piece.largest = weight;
      piece.foot = (facet[n] + middle) / 2;
      piece.facing = normal;
    }
    if (cubes[0] == cubes[1] || cubes[1] == cubes[2] || cubes[2] == cubes[0]) return;
    std::rotate(corners.begin(), std::ranges::min_element(corners), corners.end());
    triangles_.push_back(corners);
  }

  Box3 region_;
  std::unordered_map<std::uint64_t, std::uint32_t> places_;
  std::vector<Cube> cubes_;
  std::vector<Piece> pieces_;
  std::vector<std::array<std::uint32_t, 3>> triangles_;
};

}  // namespace

Panelling panels_over(const Solid& solid, const Box3& region, double size) {
  const Box3 box = solid.bounds().grown(1e-6 * size).within(region);
  // Flat faces at round distances from the box's corner then lie inside cubes, not between them.
  const Vec3 origin = box.low - 0.37 * Vec3{size, size, size};
  const auto in_cubes = [&](const Vec3& point) { return (point - origin) / size; };
  Clustering clustering({in_cubes(box.low), in_cubes(box.high)});
  solid.for_each_facet(box, [&](const Triangle& facet) {
    clustering.add({in_cubes(facet[0]), in_cubes(facet[1]), in_cubes(facet[2])});
  });
  // The facets of a curved shape lie a little inside it.
  return clustering.both_sides(origin, size,
                               1e-3 * size + (solid.mesh() != nullptr ? 0 : 1e-4 * solid.length()));
}

}  // namespace wakeline
