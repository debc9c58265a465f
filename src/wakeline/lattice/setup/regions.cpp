#include "wakeline/lattice/setup/regions.hpp"

#include <numeric>
#include "wakeline/exec/fixed_point.hpp"

namespace wakeline::lattice {

double covered_share(const Grid2& grid, const Box2& region, int axis, int index) {
  const int images = grid.periodic[axis] ? 1 : 0;
  double share = 0;
  for (int image = -images; image <= images; ++image) {
    const double low = index + double(image) * grid.cells[axis];
    share += std::max(0.0, std::min(low + 1, region.high[axis] / grid.spacing) -
                               std::max(low, region.low[axis] / grid.spacing));
  }
  if (share < limits::surface_tolerance) return 0;
  return share > 1 - limits::surface_tolerance ? 1 : share;
}

std::vector<ProbeSite::Share> locate_sensor(const Grid2& grid, const SolidMask& solid, Rows owned,
                                            const Sensor& sensor, const exec::Ranks& ranks) {
  std::vector<ProbeSite::Share> shares;
  std::vector<double> row_areas(grid.cells[1]);
  for (int y = owned.first; y < owned.end(); ++y) {
    const double height = covered_share(grid, sensor.region, 1, y);
    for (int x = 0; x < grid.cells[0] && height > 0; ++x) {
      const double area = height * covered_share(grid, sensor.region, 0, x);
      if (area == 0 || solid({x, y})) continue;
      shares.push_back({{x, y}, area});
      row_areas[y] += area;
    }
  }
  ranks.combine(row_areas);
  const double total = std::accumulate(row_areas.begin(), row_areas.end(), 0.0);
  for (ProbeSite::Share& share : shares) share.weight /= total;
  return shares;
}

Vec2 centroid_of(std::span<const ProbeSite::Share> shares, const Grid2& grid,
                 const exec::Ranks& ranks) {
  const double size = norm(grid.bounds().size());
  std::vector<exec::Fixed> sums(2);
  for (const auto& [cell, weight] : shares) {
    for (const int axis : {0, 1})
      exec::accumulate(sums[axis], weight * grid.center(cell)[axis] / size);
  }
  ranks.sum(sums);
  return size * Vec2{exec::from_fixed(sums[0]), exec::from_fixed(sums[1])};
}

}  // namespace wakeline::lattice
