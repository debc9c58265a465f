#include "wakeline/lattice/setup/solid_mask.hpp"

#include <algorithm>

#include "wakeline/exec/threads.hpp"

namespace wakeline::lattice {

SolidMask::SolidMask(const Grid3& grid, const Obstacles& obstacles, Rows rows, int threads)
    : grid_(grid),
      first_row_((rows.first % grid.cells[1] + grid.cells[1]) % grid.cells[1]),
      rows_(std::min(rows.count, grid.cells[1])) {
  exec::for_each_in_turn(threads, int(rows_.size()),
                         [&](int row) { fill_row((first_row_ + row) % grid.cells[1], obstacles); });
}

std::int64_t SolidMask::fluid_cells(Rows rows) const {
  std::int64_t count = 0;
  for (int y = rows.first; y < rows.end(); ++y)
    count += std::ssize(rows_[row_index(y)].solid) - rows_[row_index(y)].solid_count;
  return count;
}

void SolidMask::fill_row(int y, const Obstacles& obstacles) {
  const Block cells = all_cells(grid_).layer(1, y);
  Row& row = rows_[row_index(y)];
  row.solid.resize(cells.count());
  for (const Obstacle& obstacle : overlapping(obstacles, with_links(grid_, cells))) {
    for (int z = 0; z < grid_.cells[2]; ++z) {
      if (obstacle.bounds().overlaps(with_links(grid_, cells.layer(2, z))))
        mark_line(y, z, obstacle);
    }
  }
  std::vector<Cell3>& near = row.boundary_cells;
  std::ranges::sort(near, {}, [&](const Cell3& cell) { return place(cell); });
  near.erase(std::unique(near.begin(), near.end()), near.end());
  std::erase_if(near, [&](const Cell3& cell) { return (*this)(cell); });
}

/// A cell's clearance tells how many of the next cells are on the same side of the surface.
void SolidMask::mark_line(int y, int z, const Obstacle& obstacle) {
  const auto column = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, 0, grid_.cells[0]));
  };
  Row& row = rows_[row_index(y)];
  const double reach = link_reach_on(grid_);
  const Box3 near = obstacle.bounds().grown(reach + 1);
  const int end = column(near.high.x());
  for (int x = column(near.low.x()); x < end;) {
    const double clearance = obstacle.clearance(center_of(Cell3{x, y, z}));
    if (std::abs(clearance) < reach) row.boundary_cells.push_back({x, y, z});
    const int alike = std::max(x + 1, column(x + std::abs(clearance) - reach));
    if (!is_solid(clearance)) {
      x = alike;
      continue;
    }
    for (; x < alike; ++x) {
      if (!row.solid[place({x, y, z})]) ++row.solid_count;
      row.solid[place({x, y, z})] = true;
    }
  }
}

}  // namespace wakeline::lattice
