#include "wakeline/lattice/gauges/wall_gauge.hpp"

namespace wakeline::lattice {

WallGauge::WallGauge(const Hierarchy& flow, int body)
    : flow_(flow),
      body_(flow.model().bodies[body]),
      number_(body),
      own_(flow.body(body)),
      corner_(own_.solver.model().setting.patch.grid.origin),
      panelling_(all_panels()) {
  const double spacing = own_.solver.model().grid.spacing;
  const Box3 box = body_.shape.bounds().shifted(-corner_);
  const Box2 near{in_plane(box.low) / spacing, in_plane(box.high) / spacing};
  if (body_.motion || own_.solver.plan().moving.can_enter(near.grown(WallFits::reach))) return;
  fits_ = fit();
  if (!flow.model().is_plane()) drop_dry_panels();
}

/// Along a periodic axis it takes one period of the body, wherever that lies.
Panelling WallGauge::all_panels() const {
  const Grid3& grid = own_.solver.model().setting.patch.grid;
  if (flow_.model().is_plane())
    return panels_along(body_.outline(), body_.hollow, grid.spacing,
                        in_plane(flow_.model().drag_direction));
  Box3 region = grid.bounds();
  const Box3 own = body_.shape.bounds();
  for (const int axis : {0, 1, 2}) {
    if (!grid.periodic[axis] || own.size()[axis] >= region.size()[axis]) continue;
    region.low[axis] = own.low[axis] - grid.spacing;
    region.high[axis] = own.high[axis] + grid.spacing;
  }
  return panels_over(body_.shape, region, grid.spacing);
}

Placement WallGauge::placement() const {
  if (!body_.motion) return {};
  const DofVector& moved = flow_.readings().bodies[number_].displacement;
  return {body_.motion->pivot, linear_part(moved), exec::direction(moved[Dof::angle])};
}

WallFits WallGauge::fit() const {
  const Solver& solver = own_.solver;
  const Grid3& grid = solver.model().grid;
  const Placement place = placement();
  const Box3 own = body_.shape.bounds(), domain = grid.bounds().shifted(corner_);
  std::vector<WallPoint> points;
  points.reserve(panelling_.panels.size());
  for (const Panel& panel : panelling_.panels) {
    // Of an outline that is longer than a period, the part in the domain stands for the rest.
    const auto repeats = [&](int axis) {
      return flow_.model().is_plane() && !body_.motion && own.size()[axis] >= domain.size()[axis] &&
             (panel.at[axis] < domain.low[axis] || panel.at[axis] > domain.high[axis]);
    };
    points.push_back({in_cells(grid, place.moved(panel.at) - corner_),
                      place.turned(panel.area / norm(panel.area)),
                      in_cells(grid, place.moved(panel.lookout) - corner_),
                      repeats(0) || repeats(1)});
  }
  return fit_walls(solver.model(), solver.obstacles(), own_.index, points,
                   solver.execution().threads);
}

void WallGauge::drop_dry_panels() {
  constexpr std::uint32_t dry = -1;
  std::vector<std::vector<WallFits::Share>>& shares = fits_.value().shares;
  std::vector<std::uint32_t> places(shares.size(), dry);
  Panelling wet;
  for (std::size_t n = 0; n < shares.size(); ++n) {
    if (shares[n].empty()) continue;
    places[n] = wet.panels.size();
    wet.panels.push_back(panelling_.panels[n]);
  }
  for (auto corners : panelling_.triangles) {
    for (std::uint32_t& corner : corners) corner = places[corner];
    if (std::ranges::count(corners, dry) == 0) wet.triangles.push_back(corners);
  }
  std::erase_if(shares, std::ranges::empty);
  panelling_ = std::move(wet);
}

/// (∇w + ∇wᵀ) n, for the wall's velocity w. A rigid motion has none.
Vec3 WallGauge::strain_of_the_wall(const Vec3& point, const Vec3& normal) const {
  Vec3 strain;
  for (int axis = 0; axis < flow_.model().dimensions(); ++axis) {
    Vec3 step;
    step[axis] = own_.solver.model().grid.spacing / 2;
    const Vec3 slope = (own_.solver.wall_velocity(own_.index, point + step) -
                        own_.solver.wall_velocity(own_.index, point - step)) /
                       (2 * step[axis]);
    strain += normal[axis] * slope;
    strain[axis] += dot(slope, normal);
  }
  return strain;
}

std::vector<WallGauge::Stress> WallGauge::read() const {
  const Solver& solver = own_.solver;
  const Model& model = solver.model();
  const WallFits moving = fits_ ? WallFits{} : fit();
  const WallFits& fits = fits_ ? *fits_ : moving;

  std::vector<CellFlow> flows = solver.glance(fits.cells);
  if (body_.motion || body_.blows() || solver.spin(own_.index, solver.time()) != 0) {
    for (std::size_t n = 0; n < flows.size(); ++n)
      flows[n].velocity += -solver.wall_velocity(own_.index, model.grid.spacing * fits.places[n]);
  }

  const Placement place = placement();
  std::vector<Stress> stresses(fits.shares.size());
  for (std::size_t n = 0; n < stresses.size(); ++n) {
    if (fits.shares[n].empty()) continue;
    double pressure = 0;
    Vec3 strain;
    for (const WallFits::Share& share : fits.shares[n]) {
      pressure += share.pressure * flows[share.cell].pressure;
      strain += share.gradient * flows[share.cell].velocity;
    }
    const Panel& panel = panelling_.panels[n];
    const Vec3 normal = place.turned(panel.area / norm(panel.area));
    strain = strain / model.grid.spacing;
    if (body_.blows()) strain += strain_of_the_wall(panel.at - corner_, normal);
    stresses[n] = {true, pressure,
                   model.density * model.viscosity * (strain - dot(strain, normal) * normal)};
  }
  return stresses;
}

}  // namespace wakeline::lattice
