#include "wakeline/lattice/gauges/point_gauge.hpp"

#include "wakeline/lattice/patch_model.hpp"

namespace wakeline::lattice {
namespace {

/// Cells that a moving body covers are left out, and a point among mostly those is in the body.
CellFlow weighted_flow(const ProbeSite& site, std::span<const CellFlow> flows) {
  CellFlow sum;
  double total = 0;
  for (std::size_t n = 0; n < site.shares.size(); ++n) {
    if (flows[n].is_solid) continue;
    total += site.shares[n].weight;
    sum.velocity += site.shares[n].weight * flows[n].velocity;
    sum.pressure += site.shares[n].weight * flows[n].pressure;
  }
  if (total < 0.5) return {.is_solid = true};
  return {.velocity = sum.velocity / total, .pressure = sum.pressure / total};
}

}  // namespace

PointGauge::PointGauge(const Hierarchy& flow, std::span<const Vec3> points)
    : flow_(flow), count_(points.size()), patches_(flow.patch_count()) {
  const std::vector<Patch> patches = flow.model().patches();
  for (int n = 0; n < std::ssize(points); ++n) {
    const int index = patch_at(patches, points[n]);
    const Solver& solver = flow.patch(index);
    const Vec3 at = points[n] - patches[index].grid.origin;
    ProbeSite site = locate_probe(solver.model(), solver.plan().obstacles, {"", at});
    for (const ProbeSite::Share& share : site.shares) patches_[index].cells.push_back(share.cell);
    patches_[index].sites.push_back({n, at, std::move(site)});
  }
}

std::vector<CellFlow> PointGauge::read() const {
  std::vector<CellFlow> all(count_);
  for (int index = 0; index < std::ssize(patches_); ++index) {
    if (patches_[index].sites.empty()) continue;
    const Solver& solver = flow_.patch(index);
    const std::vector<CellFlow> flows = solver.glance(patches_[index].cells);
    std::size_t first = 0;
    for (const auto& [number, at, site] : patches_[index].sites) {
      CellFlow& flow = all[number] = weighted_flow(site, std::span(flows).subspan(first));
      first += site.shares.size();
      if (site.wall) {
        const Boundary& wall = solver.model().boundaries[site.wall->number()];
        flow.velocity = wall.ramp_factor(solver.time()) * wall.velocity.at(at, solver.time());
      } else if (site.surface) {
        flow.velocity = solver.wall_velocity(site.surface->body, at);
      }
    }
  }
  return all;
}

}  // namespace wakeline::lattice
