#include "wakeline/grid/patch.hpp"

#include <algorithm>
#include <cmath>

namespace wakeline {
namespace {

/// The blocks of one level's cells that the next level covers.
class CoveredBlocks {
 public:
  CoveredBlocks(const Grid3& root, int level, const NestingRules& rules)
      : grid_(refined(root, level)), rules_(rules), room_(all_cells(grid_)) {
    // Each level below this one has kept its clearance from an open side.
    const int gap = rules.clearance * ((2 << level) - 1);
    for (int axis = 0; axis < dimensions_of(root); ++axis) {
      if (root.periodic[axis]) continue;
      if (!rules.may_touch[Side{axis, false}.number()]) room_.low[axis] += gap;
      if (!rules.may_touch[Side{axis, true}.number()]) room_.high[axis] -= gap;
    }
  }

  const Grid3& grid() const { return grid_; }
  const std::vector<Block>& all() const { return blocks_; }

  void add(const Box3& region) {
    const Block block = cells_around(grid_, region).within(room_);
    if (block.count() > 0) add(block);
  }

  /// Until the rules ask for no more, or there is no more room.
  void widen() {
    for (std::size_t n = 0; rules_.widened && n < blocks_.size();) {
      const std::optional<Box3> wider = rules_.widened(grid_, blocks_[n]);
      const Block block =
          wider ? blocks_[n].joined(cells_around(grid_, *wider).within(room_)) : blocks_[n];
      if (block == blocks_[n++]) continue;
      add(block);
      n = 0;
    }
  }

 private:
  void add(Block block) {
    for (Block before{}; block != before;) {
      before = block;
      block = fitted(block);
      std::erase_if(blocks_, [&](const Block& other) {
        const bool is_near = other.grown(rules_.clearance).within(block).count() > 0;
        if (is_near) block = block.joined(other);
        return is_near;
      });
    }
    blocks_.push_back(block);
  }

  Block fitted(Block block) const {
    for (int axis = 0; axis < dimensions_of(grid_); ++axis) {
      int &low = block.low[axis], &high = block.high[axis];
      const int lacking = std::max(rules_.clearance - block.size(axis) + 1, 0) / 2,
                end = grid_.cells[axis];
      low -= lacking;
      high += lacking;
      if (low < rules_.clearance) low = 0;
      if (high > end - rules_.clearance) high = end;
      if (grid_.periodic[axis] && (low == 0 || high == end)) block = block.along(axis, 0, end);
    }
    return block.within(room_);
  }

  Grid3 grid_;
  const NestingRules& rules_;
  Block room_;
  std::vector<Block> blocks_;
};

}  // namespace

Grid3 refined(Grid3 grid, int times) {
  const int axes = dimensions_of(grid);
  for (int axis = 0; axis < axes; ++axis) grid.cells[axis] <<= times;
  grid.spacing = std::ldexp(grid.spacing, -times);
  return grid;
}

Grid3 part_of(const Grid3& grid, const Block& cells) {
  Grid3 part{.spacing = grid.spacing, .origin = bounds_of(grid, cells).low};
  for (const int axis : {0, 1, 2}) {
    part.cells[axis] = cells.size(axis);
    part.periodic[axis] = grid.periodic[axis] && part.cells[axis] == grid.cells[axis];
  }
  return part;
}

Block cells_around(const Grid3& grid, const Box3& region) {
  constexpr double rounding = 1e-6;
  Block cells = all_cells(grid);
  for (int axis = 0; axis < dimensions_of(grid); ++axis) {
    const auto place = [&](const Vec3& point) {
      return clamped((point - grid.origin)[axis] / grid.spacing, 0, grid.cells[axis]);
    };
    cells = cells.along(axis, int(std::floor(place(region.low) + rounding)),
                        int(std::ceil(place(region.high) - rounding)));
  }
  return cells;
}

std::vector<Patch> nest(const Grid3& root, std::span<const Refinement> wanted,
                        const NestingRules& rules) {
  const int depth = wanted.empty() ? 0 : std::ranges::max(wanted, {}, &Refinement::level).level;
  std::vector<CoveredBlocks> levels;
  levels.reserve(depth);
  for (int level = 0; level < depth; ++level) levels.emplace_back(root, level, rules);
  for (int level = depth - 1; level >= 0; --level) {
    for (const Refinement& box : wanted) {
      if (box.level == level + 1) levels[level].add(box.region);
    }
    levels[level].widen();
    if (level == 0) break;
    const Grid3& grid = levels[level].grid();
    for (const Block& block : levels[level].all())
      levels[level - 1].add(bounds_of(grid, block.grown(rules.margin)));
  }

  std::vector<Patch> patches{{root}};
  for (int level = 0; level < depth; ++level) {
    for (const Block& block : levels[level].all()) {
      const Grid3 cells = part_of(levels[level].grid(), block);
      const auto parent = std::ranges::find_if(patches, [&](const Patch& patch) {
        return patch.level == level && patch.grid.bounds().contains(cells.bounds().center());
      });
      patches.push_back({refined(cells, 1), level + 1, int(parent - patches.begin()),
                         cells_around(parent->grid, cells.bounds())});
    }
  }
  return patches;
}

}  // namespace wakeline
