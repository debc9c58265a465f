#pragma once

#include <vector>

#include "wakeline/lattice/setup/obstacles.hpp"

namespace wakeline::lattice {

/// The cells whose centres lie in a body or on its surface.
class SolidMask {
 public:
  SolidMask() = default;
  SolidMask(const Grid2& grid, const Obstacles& obstacles);

  bool operator()(Cell2 cell) const { return solid_[index(cell)]; }
  std::int64_t fluid_cells() const { return std::ssize(solid_) - solid_cells_; }
  /// The fluid cells whose links may meet a surface, row by row.
  const std::vector<Cell2>& shore() const { return shore_; }

 private:
  std::size_t index(Cell2 cell) const { return std::size_t(cell[1]) * columns_ + cell[0]; }
  void mark_row(int y, const Obstacle& obstacle, std::vector<int>& near_surface);

  int columns_ = 0;
  std::vector<bool> solid_;
  std::int64_t solid_cells_ = 0;
  std::vector<Cell2> shore_;
};

/// How far a link reaches, in cells, with room to spare.
inline constexpr double link_reach = 1.5;

/// A row's cell centres and the links that start there.
inline Box2 row_and_links(const Grid2& grid, int y) {
  return Box2{center_of({0, y}), center_of({grid.cells[0] - 1, y})}.grown(link_reach);
}

}  // namespace wakeline::lattice
