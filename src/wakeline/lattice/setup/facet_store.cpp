#include "wakeline/lattice/setup/facet_store.hpp"

#include <limits>

#include "wakeline/exec/threads.hpp"
#include "wakeline/geometry/decimation.hpp"
#include "wakeline/geometry/mesh_builder.hpp"
#include "wakeline/lattice/setup/voxels.hpp"

namespace wakeline::lattice {
namespace {

/// In cells: how far the surface may move when triangles are merged, and up to where a node's
/// distance is exact.
constexpr double merging_tolerance = 0.01, exact_reach = 2.5;
/// Beyond that, this many nodes along each axis share one search.
constexpr int brick_nodes = 4;

Solid surface_in_cells(const Solid& solid, double spacing) {
  MeshBuilder builder("");
  solid.for_each_facet(solid.bounds().grown(spacing), [&](const Triangle& triangle) {
    Face face;
    for (const int n : {0, 1, 2}) face[n] = builder.vertex(triangle[n] / spacing);
    builder.face(face);
  });
  const auto mesh =
      std::make_shared<const Mesh>(decimated(std::move(builder).finish(), merging_tolerance));
  return Solid::of(mesh, 1).placed(mesh->bounds().center());
}

/// One with no area is met by nothing.
Facet facet_of(const Triangle& triangle) {
  const Vec3 &corner = triangle[0], first = triangle[1] - corner, second = triangle[2] - corner;
  const Vec3 normal = cross3(first, second);
  const double area = norm(normal);
  if (area < 1e-12) return {{{}, 1}};
  const auto through_corner = [&](const Vec3& slope) {
    return Facet::Affine{slope, -dot(slope, corner)};
  };
  return {through_corner(normal / area), through_corner(cross3(second, normal) / squared(area)),
          through_corner(cross3(normal, first) / squared(area))};
}

std::int16_t stored(double distance, bool is_solid) {
  const int size = int(std::min(distance / Facets::distance_unit, 32000.0)) + 1;
  return static_cast<std::int16_t>(is_solid ? -size : size);
}

}  // namespace

FacetStore::FacetStore(const Solid& solid, double spacing, int threads) {
  const Solid surface = surface_in_cells(solid, spacing);
  grid_.box = surface.bounds();
  const Box3 spanned = grid_.box.grown(Facets::padding + Facets::pitch);
  // No node then lies on a flat face, or on a plane of symmetry.
  grid_.origin = spanned.low + Vec3{0.137, 0.171, 0.113};
  for (const int axis : {0, 1, 2})
    grid_.counts[axis] = int(spanned.size()[axis] / Facets::pitch) + 2;
  const std::ptrdiff_t count = Block{{}, grid_.counts}.count();
  if (count >= std::numeric_limits<int>::max())
    throw InputError({}, "a moving body's box has over 250 million cells", "use larger cells");
  distances_.resize(count);
  starts_.resize(count + 1);
  measure_nodes(surface, threads);
  list_facets(surface, threads);
  close_holes();
}

void FacetStore::measure_nodes(const Solid& surface, int threads) {
  Grid3 cells;
  for (const int axis : {0, 1, 2}) cells.cells[axis] = int(Facets::pitch * grid_.counts[axis]) + 1;
  const Voxels voxels(surface.shifted(-grid_.origin), cells, {}, false, threads);
  const auto is_solid = [&](const Vec3& point) { return voxels.is_solid(point - grid_.origin); };
  const auto measure_brick = [&](const Block& brick) {
    const Vec3 middle = 0.5 * (grid_.point_of(brick.low) + grid_.point_of(brick.high));
    const double size = norm(middle - grid_.point_of(brick.low)),
                 far = surface.signed_distance(middle, 32);
    brick.for_each([&](const Cell3& node) {
      const Vec3 point = grid_.point_of(node);
      const double least = far - norm(point - middle);
      distances_[grid_.place_of(node)] =
          stored(least > exact_reach ? least : surface.signed_distance(point, far + size),
                 is_solid(point));
    });
  };
  const Block all{{}, grid_.counts};
  exec::for_each_in_turn(threads, (all.high[1] + brick_nodes - 1) / brick_nodes, [&](int row) {
    for (Cell3 low{0, row * brick_nodes, 0}; low[2] < all.high[2]; low[2] += brick_nodes) {
      for (low[0] = 0; low[0] < all.high[0]; low[0] += brick_nodes)
        measure_brick(Block{low, offset_by(low, {1, 1, 1}, brick_nodes)}.within(all));
    }
  });
}

void FacetStore::list_facets(const Solid& surface, int threads) {
  const TriangleTree& tree = surface.mesh()->tree();
  for (std::uint32_t face = 0; face < tree.faces().size(); ++face) {
    Triangle& triangle = triangles_.emplace_back(tree.triangle(face));
    for (Vec3& corner : triangle) corner += surface.center();
    facets_.push_back(facet_of(triangle));
  }
  const Block all{{}, grid_.counts};
  std::vector<std::vector<std::uint32_t>> rows(all.high[1]);
  exec::for_each_in_turn(threads, all.high[1], [&](int y) {
    all.layer(1, y).for_each([&](const Cell3& at) {
      starts_[grid_.place_of(at)] = rows[y].size();
      if (view().distance_at(grid_.place_of(at)) > Facets::radius) return;
      const Vec3 own = grid_.point_of(at) - surface.center();
      const auto is_near = [&](const auto& shape) {
        return squared_gap(shape, own) <= squared(Facets::radius + 1e-3);
      };
      tree.search(is_near, [&](std::uint32_t face) {
        if (is_near(tree.triangle(face))) rows[y].push_back(face);
      });
    });
  });
  for (int y = 0; y < all.high[1]; ++y) {
    all.layer(1, y).for_each(
        [&](const Cell3& at) { starts_[grid_.place_of(at)] += lists_.size(); });
    lists_.insert(lists_.end(), rows[y].begin(), rows[y].end());
  }
  starts_.back() = lists_.size();
}

/// Across a hole that Voxels has closed, the side changes with no facet near. The distances around
/// it are lowered as if there were one, a layer of nodes at a time.
void FacetStore::close_holes() {
  const Block inner = Block{{}, grid_.counts}.grown(-1);
  const auto distance = [&](const Cell3& node) -> std::int16_t& {
    return distances_[grid_.place_of(node)];
  };
  std::vector<Cell3> front;
  inner.for_each([&](const Cell3& node) {
    for (const Cell3& step : {Cell3{1, 0, 0}, Cell3{0, 1, 0}, Cell3{0, 0, 1}}) {
      const int own = distance(node), next = distance(offset_by(node, step));
      if ((own > 0) != (next > 0) &&
          Facets::distance_unit * std::abs(own - next) > 1.02 * Facets::pitch)
        front.insert(front.end(), {node, offset_by(node, step)});
    }
  });
  for (int layer = 0; !front.empty(); ++layer) {
    for (const Cell3& reached : std::exchange(front, {})) {
      Block{reached, offset_by(reached, {1, 1, 1})}.grown(1).within(inner).for_each(
          [&](const Cell3& node) {
            const std::int16_t lowered = stored(layer * Facets::pitch, distance(node) < 0);
            if (std::abs(distance(node)) <= std::abs(lowered)) return;
            distance(node) = lowered;
            front.push_back(node);
          });
    }
  }
}

}  // namespace wakeline::lattice
