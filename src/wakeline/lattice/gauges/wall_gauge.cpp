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
  const Box3 near{box.low / spacing, box.high / spacing};
  if (!body_.motion && !own_.solver.plan().moving.can_enter(near.grown(WallFits::reach))) {
    fits_ = fit();
    if (!flow.model().is_plane()) drop_dry_panels();
  }
  rim_ = find_rim();
}

Panelling WallGauge::all_panels() const {
  const Grid3& grid = own_.solver.model().setting.patch.grid;
  if (flow_.model().is_plane())
    return panels_along(body_.outline(), body_.hollow, grid.spacing,
                        in_plane(flow_.model().drag_direction));
  return panels_over(body_.shape, period_around(body_.shape.bounds(), grid), grid.spacing);
}

std::vector<int> WallGauge::find_rim() const {
  const Model& model = own_.solver.model();
  const Grid3& grid = model.grid;
  Obstacles others = own_.solver.plan().obstacles;
  std::erase_if(others, [&](const Obstacle& other) { return other.body == own_.index; });
  std::vector<int> rim;
  for (int n = 0; n < std::ssize(panelling_.panels) && !body_.motion; ++n) {
    const Vec3 place = panelling_.panels[n].at - corner_;
    const Vec3 at = in_cells(grid, place - periods_in(place, grid));
    const auto is_near_side = [&](int axis) {
      return !grid.periodic[axis] && (at[axis] < 1 || at[axis] > grid.cells[axis] - 1);
    };
    const auto is_near = [&](const Obstacle& other) {
      return other.bounds().grown(1).contains(at) && other.clearance(at) < 1;
    };
    if (std::ranges::any_of(std::array{0, 1, 2}, is_near_side) ||
        std::ranges::any_of(others, is_near))
      rim.push_back(n);
  }
  return rim;
}

double WallGauge::pressure_at_the_rim(std::span<const Stress> stresses) const {
  double force = 0, area = 0;
  for (const int n : rim_) {
    if (!stresses[n].is_wet) continue;
    force += norm(panelling_.panels[n].area) * stresses[n].pressure;
    area += norm(panelling_.panels[n].area);
  }
  return area > 0 ? force / area : 0;
}

Vec3 WallGauge::buoyancy() const {
  return own_.solver.plan()
      .wetted_surfaces[own_.index]
      .buoyancy(own_.solver.hydrostatic().gradient)
      .force;
}

Placement WallGauge::placement() const {
  if (!body_.motion) return {};
  return body_.placement(flow_.readings().bodies[number_], flow_.model().grid);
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
    points.push_back(
        {in_cells(grid, place.moved(panel.at) - corner_), place.turn(panel.area / norm(panel.area)),
         in_cells(grid, place.moved(panel.lookout) - corner_), repeats(0) || repeats(1)});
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
    const Vec3 normal = place.turn(panel.area / norm(panel.area));
    strain = strain / model.grid.spacing;
    if (body_.blows()) strain += strain_of_the_wall(panel.at - corner_, normal);
    stresses[n] = {true, pressure,
                   model.density * model.viscosity * (strain - dot(strain, normal) * normal)};
  }
  return stresses;
}

}  // namespace wakeline::lattice
