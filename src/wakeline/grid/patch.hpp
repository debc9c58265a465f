#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline {

/// One of the nested grids of a domain. The root, on level 0, fills it. Any other patch halves the
/// spacing in a block of its parent's cells.
struct Patch {
  Grid3 grid;
  int level = 0;
  int parent = -1;  ///< its place in the list, which has parents before their children
  Block in_parent;
};

/// The same box, with the spacing halved `times` times. A plane grid stays one layer.
Grid3 refined(Grid3 grid, int times);
/// The grid of some of another's cells. It is periodic where they span a period.
Grid3 part_of(const Grid3& grid, const Block& cells);
/// The least block of whole cells that holds `region`, as far as the grid reaches.
Block cells_around(const Grid3& grid, const Box3& region);
/// Whether a block stops short of a side of its grid, and so has an interface there.
constexpr bool ends_inside(const Grid3& grid, const Block& cells, Side side) {
  return side.high ? cells.high[side.axis] < grid.cells[side.axis] : cells.low[side.axis] > 0;
}

/// A region that is to have at least this level.
struct Refinement {
  Box3 region;
  int level;
};

struct NestingRules {
  /// By Side::number(). Patches keep away from the other sides, unless those are periodic.
  std::array<bool, 6> may_touch{};
  /// In the parent's cells: the least size of a patch, and its least distance from its siblings,
  /// from its parent's interfaces and from any side that it does not touch.
  int clearance = 4;
  /// Around a patch, its parent is given this many cells if it has to grow.
  int margin = 8;
  /// A larger region, if a patch cannot end where the `cells` of its parent level's `grid` do.
  std::function<std::optional<Box3>(const Grid3& grid, const Block& cells)> widened;
};

/// The root and the patches that cover the `wanted` regions, with those of the levels between.
/// Blocks that meet are joined into one, and a block that comes near a side that it may touch is
/// taken up to it. One that reaches a periodic side spans that axis.
std::vector<Patch> nest(const Grid3& root, std::span<const Refinement> wanted,
                        const NestingRules& rules);

}  // namespace wakeline
