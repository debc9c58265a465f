#include "wakeline/lattice/setup/voxel_raster.hpp"

#include <algorithm>
#include <cmath>

#include "wakeline/exec/threads.hpp"

namespace wakeline::lattice {
namespace {

/// From a triangle to a centre, in cells.
constexpr double voxel_near_gap = 0.75, voxel_on_gap = 1e-6;

Vec3 voxel_point(const Cell3& cell) { return {1.0 * cell[0], 1.0 * cell[1], 1.0 * cell[2]}; }

}  // namespace

VoxelRaster::VoxelRaster(const Solid& mesh, double spacing, const Block& block, int threads)
    : block_(block),
      padded_{{block.low[0] - 1, block.low[1] - 1, block.low[2] - 1},
              {block.high[0] + 1, block.high[1] + 1, block.high[2] + 1}},
      strides_{1, std::ptrdiff_t{padded_.size(0)} * padded_.size(2), padded_.size(0)},
      cells_(padded_.count()) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const int layer : {block.low[axis] - 1, block.high[axis]}) {
      padded_.layer(axis, layer).for_each([&](const Cell3& at) { set(place(at), State::beyond); });
    }
  }
  exec::for_each_band(threads, block.size(1), [&](int first, int last) {
    const Block band = block.along(1, block.low[1] + first, block.low[1] + last);
    const Box3 region{spacing * voxel_point(band.low), spacing * voxel_point(band.high)};
    mesh.for_each_facet(region.grown(spacing), [&](Triangle triangle) {
      for (Vec3& corner : triangle) corner = corner / spacing - Vec3{0.5, 0.5, 0.5};
      const Box3 box = bounds_of(triangle).grown(voxel_on_gap);
      Block cells;
      for (int axis = 0; axis < 3; ++axis) {
        const auto in_band = [&](double index) {
          return static_cast<int>(clamped(index, band.low[axis], band.high[axis]));
        };
        cells.low[axis] = in_band(box.low[axis]);
        cells.high[axis] = in_band(box.high[axis] + voxel_near_gap + 1);
      }
      draw(triangle, box, cells);
    });
  });
}

/// Halves a large block, and passes over what is out of reach, so the work goes with the area.
void VoxelRaster::draw(const Triangle& triangle, const Box3& box, const Block& cells) {
  if (cells.count() <= 32) {
    return cells.for_each([&](const Cell3& cell) { draw_cell(triangle, box, cell); });
  }
  const Box3 centres{voxel_point(cells.low), voxel_point(cells.high) - Vec3{1, 1, 1}};
  if (squared_gap(triangle, centres.center()) > squared(norm(centres.size()) / 2 + 1.01)) return;
  const int axis = std::ranges::max(std::array{0, 1, 2}, {}, [&](int a) { return cells.size(a); });
  const int middle = cells.low[axis] + cells.size(axis) / 2;
  draw(triangle, box, cells.along(axis, cells.low[axis], middle));
  draw(triangle, box, cells.along(axis, middle, cells.high[axis]));
}

void VoxelRaster::draw_cell(const Triangle& triangle, const Box3& box, const Cell3& cell) {
  const std::ptrdiff_t at = place(cell);
  const Vec3 centre = voxel_point(cell);
  const double to_box = squared_gap(box, centre);
  if (to_box == 0 || (state(at) == State::clear && to_box <= squared(voxel_near_gap))) {
    const double gap = squared_gap(triangle, centre);
    if (gap > squared(1.01)) return;
    if (gap <= squared(voxel_near_gap) && state(at) == State::clear) set(at, State::near);
    if (gap <= squared(voxel_on_gap)) set(at, State::on);
  }
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 next = centre;
    next[axis] += 1;
    if (!box.overlaps({centre, next})) continue;
    if (ShearedSegment(centre, next, 0).meeting(triangle) <= 1) cells_[at] |= cut_bit(axis);
  }
}

}  // namespace wakeline::lattice
