#include "wakeline/wind/case/stream/stream_ground.hpp"

#include <numeric>

namespace wakeline::cases {
namespace {

/// The ground is blended over as far as its relief, but over no fewer of the root's cells than
/// this.
constexpr double least_apron_cells = 12;

/// How much of the terrain is left at a point.
double terrain_share(const wind::Mesh& mesh, double apron, Vec2 point) {
  const Box2 plan = in_plane(mesh.bounds()).grown(-2 * mesh.grid().spacing);
  double share = 1;
  for (const int axis : {wind::x, wind::y}) {
    const double inside = std::min(point[axis] - plan.low[axis], plan.high[axis] - point[axis]);
    const double way = clamped(inside / apron, 0, 1);
    share *= way * way * (3 - 2 * way);
  }
  return share;
}

}  // namespace

ColumnValues levelled_at_the_sides(ColumnValues height, const wind::Mesh& mesh) {
  const std::vector<double> inlet = values_under(mesh, mesh.cells().layer(wind::x, 0), height);
  const double datum = std::accumulate(inlet.begin(), inlet.end(), 0.0) / double(inlet.size());
  const auto [lowest, highest] = std::ranges::minmax(values_under(mesh, mesh.cells(), height));
  const double apron = std::max(highest - lowest, least_apron_cells * mesh.grid().spacing);
  return [height = std::move(height), datum, apron, &mesh](const Grid3& cells, const Cell3& cell) {
    return (height(cells, cell) - datum) * terrain_share(mesh, apron, in_plane(cells.center(cell)));
  };
}

double ease_cliffs(wind::Mesh& mesh, int rim) {
  std::vector<double> ground = mesh.ground();
  const double step = mesh.grid().spacing;
  const std::size_t row = mesh.grid().cells[wind::x] + 2 * rim;
  double steepest = INFINITY;
  const auto settle = [&](double& a, double& b) {
    steepest = std::max(steepest, std::abs(a - b));
    const double slide = (a - b - clamped(a - b, -step, step)) / 2;
    a -= slide;
    b += slide;
  };
  for (int sweep = 0; sweep < 2000 && steepest > 1.02 * step; ++sweep) {
    steepest = 0;
    for (std::size_t n = 0; n < ground.size(); ++n) {
      if (n % row > 0) settle(ground[n], ground[n - 1]);
      if (n >= row) settle(ground[n], ground[n - row]);
    }
  }
  double most = 0;
  for (std::size_t n = 0; n < ground.size(); ++n)
    most = std::max(most, std::abs(ground[n] - mesh.ground()[n]));
  mesh.set_ground(std::move(ground), rim);
  return most;
}

}  // namespace wakeline::cases
