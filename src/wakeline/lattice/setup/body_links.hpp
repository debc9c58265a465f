#pragma once

#include <bit>
#include <vector>

#include "wakeline/grid/row_lists.hpp"
#include "wakeline/lattice/readings.hpp"
#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// The links that bodies cut in a slab's rows, each row's in the order of a Block. With
/// interpolated walls these include links between two fluid cells, across a part that is thinner
/// than a cell.
std::vector<BodyLink> find_body_links(const Model& model, const Obstacles& obstacles,
                                      const SolidMask& solid, const Slab& slab, int threads = 1);

inline std::span<const BodyLink> links_of(const RowLists<BodyLink>& links, const Cell3& cell) {
  // Clang 14 cannot compile libstdc++'s subrange, which ranges::equal_range returns.
  const auto line = links.line(cell[1], cell[2]);
  const auto column = [](const BodyLink& link) { return link.at[0]; };
  return {std::ranges::lower_bound(line, cell[0], {}, column),
          std::ranges::upper_bound(line, cell[0], {}, column)};
}

/// AccumulatorLayout::scale. No sum exceeds a few units for each cell of the largest side.
inline double sum_scale_for(const Grid3& grid) {
  const auto largest_side = std::uint64_t(
      grid.cell_count() / std::ranges::min(std::span(grid.cells).first(dimensions_of(grid))));
  return std::min(exec::fixed_scale, 0x1p60 / double(std::bit_ceil(largest_side)));
}

/// In cells or, if `max_arm` is in metres, with the torque's arm in those.
inline Wrench wrench_of(const exec::Fixed* sums, double scale, double max_arm) {
  const auto sum = [&](int at) { return exec::from_fixed(sums[at], scale); };
  return {
      {sum(BodySums::fx), sum(BodySums::fy), sum(BodySums::fz)},
      max_arm * Vec3{sum(BodySums::torque_x), sum(BodySums::torque_y), sum(BodySums::torque_z)}};
}

/// The cells behind those of the `links` that cannot read all they need from their own cell. A link
/// whose cell behind is a mirror image hands its weights over to that.
std::vector<CellBehind> find_cells_behind(const Model& model, std::span<BodyLink> links,
                                          const Slab& slab);

}  // namespace wakeline::lattice
