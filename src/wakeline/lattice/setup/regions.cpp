#include "wakeline/lattice/setup/regions.hpp"

#include <numeric>

#include "wakeline/exec/fixed_point.hpp"

namespace wakeline::lattice {

double covered_share(const Model& model, const Box3& region, int axis, int index) {
  const Grid3& grid = model.whole().grid;
  if (axis >= dimensions_of(grid)) return 1;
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

SensorSite locate_sensor(const Model& model, const SolidMask& solid, Rows owned,
                         const Sensor& sensor, const exec::Ranks& ranks) {
  const Grid3& grid = model.grid;
  std::vector<ProbeSite::Share> shares;
  std::vector<double> row_volumes(grid.cells[1]);
  for (int y = owned.first; y < owned.end(); ++y) {
    const double height = covered_share(model, sensor.region, 1, y);
    for (int z = 0; z < grid.cells[2] && height > 0; ++z) {
      const double area = height * covered_share(model, sensor.region, 2, z);
      for (int x = 0; x < grid.cells[0] && area > 0; ++x) {
        const double volume = area * covered_share(model, sensor.region, 0, x);
        if (volume == 0 || solid({x, y, z}) || model.is_covered({x, y, z})) continue;
        shares.push_back({{x, y, z}, volume});
        row_volumes[y] += volume;
      }
    }
  }
  ranks.combine(row_volumes);
  const double total = std::accumulate(row_volumes.begin(), row_volumes.end(), 0.0);
  for (ProbeSite::Share& share : shares) share.weight /= total;
  return {std::move(shares), total};
}

Vec3 centroid_of(std::span<const ProbeSite::Share> shares, const Grid3& grid,
                 const exec::Ranks& ranks) {
  const double size = norm(grid.bounds().size());
  std::vector<exec::Fixed> sums(3);
  for (const auto& [cell, weight] : shares) {
    for (const int axis : {0, 1, 2})
      exec::accumulate(sums[axis], weight * grid.center(cell)[axis] / size);
  }
  ranks.sum(sums);
  return size *
         Vec3{exec::from_fixed(sums[0]), exec::from_fixed(sums[1]), exec::from_fixed(sums[2])};
}

}  // namespace wakeline::lattice
