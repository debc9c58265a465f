#include "wakeline/lattice/setup/solid_mask.hpp"

#include <algorithm>

namespace wakeline::lattice {

SolidMask::SolidMask(const Grid2& grid, const Obstacles& obstacles)
    : columns_(grid.cells[0]), solid_(grid.cell_count()) {
  for (int y = 0; y < grid.cells[1]; ++y) {
    std::vector<int> near_surface;
    const Obstacles in_row = obstacles.overlapping(row_and_links(grid, y));
    for (const Obstacle& obstacle : in_row.members()) mark_row(y, obstacle, near_surface);

    std::ranges::sort(near_surface);
    near_surface.erase(std::unique(near_surface.begin(), near_surface.end()), near_surface.end());
    for (const int x : near_surface) {
      if (!(*this)({x, y})) shore_.push_back({x, y});
    }
  }
}

/// Away from the surface, one query settles all the cells that lie closer than the surface does.
void SolidMask::mark_row(int y, const Obstacle& obstacle, std::vector<int>& near_surface) {
  const auto column = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, 0, columns_));
  };
  const Box2 near = obstacle.bounds().grown(link_reach + 1);
  const int end = column(near.high.x());
  for (int x = column(near.low.x()); x < end;) {
    const double clearance = obstacle.clearance(center_of({x, y}));
    if (std::abs(clearance) < link_reach) near_surface.push_back(x);
    const int alike = std::max(x + 1, column(x + std::abs(clearance) - link_reach));
    if (clearance > limits::surface_tolerance) {
      x = alike;
      continue;
    }
    for (; x < alike; ++x) {
      if (!solid_[index({x, y})]) ++solid_cells_;
      solid_[index({x, y})] = true;
    }
  }
}

}  // namespace wakeline::lattice
