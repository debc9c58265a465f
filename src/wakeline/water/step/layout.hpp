#pragma once

#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline::water {

/// Where the fields of one resolution lie in memory. Each has room for a grid's faces, and zeros
/// round them that a pack may read.
struct Sheet {
  static constexpr int rows_below = 3, rows_above = 5, widest_pack = 16;

  Cell2 cells;
  Vec2 last_gap;  ///< from the last centres to the far edges, in these cells

  /// An odd number of cache lines, so that rows do not compete for the cache's sets.
  int pitch() const {
    return (cells[0] + 2 * widest_pack) / (2 * widest_pack) * (2 * widest_pack) + widest_pack;
  }
  std::size_t size() const { return std::size_t(pitch()) * (rows_below + cells[1] + rows_above); }
};

/// The floor's grid, and multigrid's coarser ones.
struct Layout {
  static constexpr int fine_fields = 19, coarse_fields = 4;

  /// Each level ends with the last of its cells whose centre is on the floor.
  explicit Layout(Cell2 cells) {
    for (double side = 1; levels.empty() || std::ranges::min(levels.back().cells) > 2; side *= 2) {
      Sheet& level = levels.emplace_back();
      for (const int axis : {0, 1}) {
        level.cells[axis] = int(std::ceil(cells[axis] / side - 0.5));
        level.last_gap[axis] = cells[axis] / side - (level.cells[axis] - 0.5);
      }
    }
  }

  std::size_t values() const {
    std::size_t count = fine_fields * levels[0].size();
    for (std::size_t n = 1; n < levels.size(); ++n) count += coarse_fields * levels[n].size();
    return count;
  }

  std::vector<Sheet> levels;
};

}  // namespace wakeline::water
