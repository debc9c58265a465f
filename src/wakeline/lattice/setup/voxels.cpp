#include "wakeline/lattice/setup/voxels.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "wakeline/lattice/setup/voxel_raster.hpp"
#include "wakeline/lattice/setup/voxel_regions.hpp"

namespace wakeline::lattice {
namespace {

/// The decided cells that uncut links join to a cell.
struct JoinedVoxels {
  int fluid = 0, solid = 0, pocket = 0;

  JoinedVoxels(const VoxelRaster& raster, std::ptrdiff_t place) {
    for (int number = 0; number < 6; ++number) {
      const Side side = Side::numbered(number);
      if (raster.is_cut(place, side)) continue;
      const VoxelRaster::State state = raster.state(raster.neighbour(place, side));
      fluid += state == VoxelRaster::State::fluid;
      solid += state == VoxelRaster::State::solid;
      pocket += state == VoxelRaster::State::pocket;
    }
  }

  /// That of the most of them, and fluid in a tie. `near` if there are none.
  VoxelRaster::State commonest() const {
    if (fluid + solid + pocket == 0) return VoxelRaster::State::near;
    if (fluid >= solid + pocket) return VoxelRaster::State::fluid;
    return solid >= pocket ? VoxelRaster::State::solid : VoxelRaster::State::pocket;
  }
};

/// Gives the cells the states of their neighbours, all at once. Returns those that changed.
std::vector<std::ptrdiff_t> follow_neighbours(VoxelRaster& raster,
                                              const std::vector<std::ptrdiff_t>& cells) {
  std::vector<VoxelRaster::State> states;
  states.reserve(cells.size());
  for (const std::ptrdiff_t at : cells) states.push_back(JoinedVoxels(raster, at).commonest());
  std::vector<std::ptrdiff_t> changed;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (states[i] == VoxelRaster::State::near || states[i] == raster.state(cells[i])) continue;
    raster.set(cells[i], states[i]);
    changed.push_back(cells[i]);
  }
  return changed;
}

/// The regions grow a layer at a time, so one that leaks through a hole is soon met by another.
void grow_into_near_cells(VoxelRaster& raster) {
  std::vector<std::ptrdiff_t> near;
  for (std::ptrdiff_t at = 0; at < raster.places(); ++at) {
    if (raster.state(at) == VoxelRaster::State::near) near.push_back(at);
  }
  for (std::vector<std::ptrdiff_t> front = near; !front.empty();) {
    const std::vector<std::ptrdiff_t> reached = follow_neighbours(raster, front);
    front.clear();
    for (const std::ptrdiff_t at : reached) {
      for (int side = 0; side < 6; ++side) {
        const std::ptrdiff_t next = raster.neighbour(at, Side::numbered(side));
        if (raster.state(next) == VoxelRaster::State::near) front.push_back(next);
      }
    }
  }
  // A cell that was taken through a hole is now outnumbered.
  follow_neighbours(raster, near);
}

Block cells_around(const Box3& box, const Grid3& grid) {
  Block block;
  for (int axis = 0; axis < 3; ++axis) {
    const auto in_grid = [&](double x) {
      return static_cast<int>(clamped(x, 0, grid.cells[axis]));
    };
    block.low[axis] = in_grid(box.low[axis] / grid.spacing - 2);
    block.high[axis] = in_grid(box.high[axis] / grid.spacing + 3);
  }
  return block;
}

}  // namespace

Voxels::Voxels(const Solid& mesh, const Grid3& grid, const std::array<bool, 6>& is_closed,
               bool hollow, int threads)
    : mesh_(mesh), grid_(grid), hollow_(hollow), block_(cells_around(mesh.bounds(), grid)) {
  if (block_.count() == 0) return;
  VoxelRaster raster(mesh, grid.spacing, block_, threads);
  pockets_ = decide_clear_regions(raster, {mesh, grid, is_closed, hollow}, threads);
  grow_into_near_cells(raster);

  // What nothing reached is solid, unless it lies beyond the box, between the mesh and a side.
  solid_.resize(block_.count());
  auto bit = solid_.begin();
  block_.for_each([&](const Cell3& cell) {
    const VoxelRaster::State state = raster.state(raster.place(cell));
    const bool is_stranded =
        state == VoxelRaster::State::near && !mesh.bounds().contains(grid.center(cell));
    *bit++ = is_stranded ? hollow : state != VoxelRaster::State::fluid;
    pocket_cells_ += state == VoxelRaster::State::pocket;
  });
}

bool Voxels::is_solid_cell(const Cell3& cell) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (cell[axis] < block_.low[axis] || cell[axis] >= block_.high[axis]) return hollow_;
  }
  return solid_[block_.place(cell)];
}

bool Voxels::is_solid(const Vec3& point) const {
  Cell3 own;
  bool is_centre = true;
  for (int axis = 0; axis < 3; ++axis) {
    own[axis] = static_cast<int>(clamped(point[axis], 0, grid_.cells[axis] - 1));
    is_centre &= point[axis] == own[axis] + 0.5;
  }
  if (is_centre) return is_solid_cell(own);

  const Vec3 from = grid_.spacing * point;
  if (!mesh_.bounds().grown(1e-6 * grid_.spacing).contains(from)) return hollow_;
  const auto is_in_sight = [&](const Cell3& cell) {
    return !mesh_.first_hit(from, grid_.center(cell));
  };
  if (is_in_sight(own)) return is_solid_cell(own);

  std::vector<std::pair<double, Cell3>> around;
  Block{{own[0] - 1, own[1] - 1, own[2] - 1}, {own[0] + 2, own[1] + 2, own[2] + 2}}
      .within({{}, grid_.cells})
      .for_each([&](const Cell3& at) { around.emplace_back(norm(grid_.center(at) - from), at); });
  std::ranges::sort(around);
  for (const auto& [distance, cell] : around) {
    if (cell != own && is_in_sight(cell)) return is_solid_cell(cell);
  }
  return true;
}

Bulk measure_bulk(const Solid& solid, const Box3& region) {
  if (solid.mesh() == nullptr)
    return bulk_of(solid, region, [&](const Vec3& at) { return solid.signed_distance(at, 0) < 0; });
  constexpr int cells_along = 64;
  Grid3 grid{.spacing = std::ranges::max(solid.bounds().size().components) / cells_along};
  const Box3 box = solid.bounds().grown(2.3 * grid.spacing);
  for (const int axis : {0, 1, 2}) grid.cells[axis] = int(box.size()[axis] / grid.spacing) + 1;
  const Voxels voxels(solid.shifted(-box.low), grid, {}, false, 1);
  return bulk_of(solid, region,
                 [&](const Vec3& at) { return voxels.is_solid((at - box.low) / grid.spacing); });
}

}  // namespace wakeline::lattice
