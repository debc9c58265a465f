#pragma once

#include <vector>

#include "wakeline/grid/slab.hpp"
#include "wakeline/lattice/setup/obstacles.hpp"

namespace wakeline::lattice {

/// Which cells of some rows have their centres in a body or on its surface.
class SolidMask {
 public:
  SolidMask() = default;
  /// `rows` may overhang the grid; they wrap around it.
  SolidMask(const Grid3& grid, const Obstacles& obstacles, Rows rows, int threads = 1);

  bool operator()(const Cell3& cell) const { return rows_[row_index(cell[1])].solid[place(cell)]; }
  std::int64_t fluid_cells(Rows rows) const;
  /// A row's fluid cells whose links may meet a surface, in the order of a Block.
  const std::vector<Cell3>& boundary_cells(int y) const {
    return rows_[row_index(y)].boundary_cells;
  }

 private:
  struct Row {
    std::vector<bool> solid;
    std::int64_t solid_count = 0;
    std::vector<Cell3> boundary_cells;
  };

  int row_index(int y) const {
    return y >= first_row_ ? y - first_row_ : y - first_row_ + grid_.cells[1];
  }
  std::size_t place(const Cell3& cell) const {
    return std::size_t(cell[2]) * grid_.cells[0] + cell[0];
  }
  void fill_row(int y, const Obstacles& obstacles);
  void mark_line(int y, int z, const Obstacle& obstacle);

  Grid3 grid_;
  int first_row_ = 0;
  std::vector<Row> rows_;
};

/// Some cells' centres, and the links that start there.
inline Box3 with_links(const Grid3& grid, const Block& cells) {
  return Box3{center_of(cells.low), center_of(offset_by(cells.high, {1, 1, 1}, -1))}.grown(
      link_reach_on(grid));
}

}  // namespace wakeline::lattice
