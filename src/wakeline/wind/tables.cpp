#include "wakeline/wind/tables.hpp"

#include <numeric>

namespace wakeline::wind {
namespace {

using std::numbers::pi;

/// Each metre of terrain lifts a level by `lean` metres, so its density falls by `lapse`.
Layer<double> cell_layer(const Model& model, int k) {
  const Tier& tier = model.mesh.tier(std::clamp(k, 0, model.mesh.grid().cells[z] - 1));
  const double thickness = tier.thickness / model.mesh.grid().spacing;
  const double lean = 1 - tier.center / model.mesh.top();
  const double density = model.relative_density(tier.center);
  const double lapse =
      lean *
      (model.relative_density(tier.face + tier.thickness) - model.relative_density(tier.face)) /
      tier.thickness;
  return {density,
          density * thickness,
          lapse,
          lapse * thickness,
          1 / (density * thickness),
          1 / thickness,
          lean,
          1};
}

/// Half of the cell on either side.
Layer<double> face_layer(const Model& model, int k, bool closed) {
  const Layer<double> below = cell_layer(model, k - 1), above = cell_layer(model, k);
  const double gap = (1 / below.over_thickness + 1 / above.over_thickness) / 2;
  const double mass = (below.mass + above.mass) / 2;
  const double lapse = (below.mass_lapse + above.mass_lapse) / 2;
  const int last = model.mesh.grid().cells[z];
  const bool is_interface = (k == 0 || k == last) && model.has_interface({z, k == last});
  const bool open = (k > 0 && k < last) || (is_interface && !closed);
  const double lean = open ? 1 - model.mesh.tier(k).face / model.mesh.top() : 0;
  return {mass / gap, mass, lapse / gap, lapse, 1 / mass, 1 / gap, lean, open ? 1.0 : 0.0};
}

template <class Real>
Layer<Real> rounded(const Layer<double>& a) {
  return {Real(a.density),   Real(a.mass),           Real(a.density_lapse), Real(a.mass_lapse),
          Real(a.over_mass), Real(a.over_thickness), Real(a.lean),          Real(a.open)};
}

template <class Real>
typename PoissonTables<Real>::Axis modes_along(int count, bool periodic) {
  typename PoissonTables<Real>::Axis axis;
  for (int n = 0; n < count; ++n) {
    const int reordered = 2 * n < count ? 2 * n : 2 * (count - n) - 1;
    const double angle = pi * n / (periodic ? count : 2 * count);
    const double turn = periodic || 2 * n == count ? 0 : -angle;
    axis.order.push_back(periodic ? n : reordered);
    axis.turns.push_back({Real(std::cos(turn)), Real(std::sin(turn))});
    axis.eigenvalues.push_back(Real(squared(2 * std::sin(angle))));
  }
  axis.order.resize(count + PoissonTables<Real>::padding);
  axis.eigenvalues.resize(count + PoissonTables<Real>::padding, 1);
  return axis;
}

}  // namespace

template <class Real>
std::vector<Level<Real>> Tables<Real>::levels(const Model& model, bool closed) {
  std::vector<Level<Real>> table;
  for (int k = -ghost_layers; k <= model.mesh.grid().cells[z] + ghost_layers; ++k) {
    table.push_back(
        {rounded<Real>(face_layer(model, k, closed)), rounded<Real>(cell_layer(model, k))});
  }
  return table;
}

/// Toward a rough wall the mixing length becomes kappa z (Mason & Thomson 1992).
template <class Real>
std::vector<FilterLevel<Real>> Tables<Real>::filters(const Model& model) {
  const Mesh& mesh = model.mesh;
  const double spacing = mesh.grid().spacing, roughness = model.ground().roughness;
  const double smagorinsky_squared = model.closure == Closure::vreman
                                         ? model.closure_constant / 2.5
                                         : squared(model.closure_constant);
  const double jacobian = mesh.least_jacobian();
  std::vector<FilterLevel<Real>> table;
  for (int k = 0; k < mesh.grid().cells[z]; ++k) {
    const double thickness = mesh.tier(k).thickness / spacing;
    const double free = smagorinsky_squared * squared(std::cbrt(thickness));
    const double wall =
        squared(SurfaceFluxes<double>::karman * (mesh.tier(k).center + roughness) / spacing);
    const double damping = roughness > 0 ? wall / (wall + free) : 1;
    const double rate = model.time_step / spacing * (2 + 1 / squared(jacobian * thickness));
    table.push_back(
        {Real(damping * free), Real(damping * model.closure_constant), Real(thickness),
         Real(spacing / (mesh.tier(k + 1).center - mesh.tier(k - 1).center)),
         Real(gravity * spacing / model.atmosphere.base_temperature(mesh.tier(k).center)),
         Real(max_diffusion_number / 2 / rate)});
  }
  return table;
}

template <class Real>
std::vector<AirLevel<Real>> Tables<Real>::air(const Model& model) {
  const Atmosphere& air = model.atmosphere;
  const auto damping = [&](double height) {
    const double depth = height - (model.mesh.top() - air.damping_depth);
    return Real(depth > 0 ? air.damping_rate * squared(std::sin(pi / 2 * depth / air.damping_depth))
                          : 0);
  };
  std::vector<AirLevel<Real>> table;
  for (int k = 0; k < model.mesh.grid().cells[z]; ++k) {
    const Tier& tier = model.mesh.tier(k);
    table.push_back({Real(gravity / air.base_temperature(tier.face)), damping(tier.face),
                     damping(tier.center)});
  }
  return table;
}

/// Wicker & Skamarock (2002).
template <class Real>
Interpolation<Real> Tables<Real>::interpolation(Advection advection) {
  const auto over = [](double divisor, double a, double b, double c) {
    return std::array{Real(a / divisor), Real(b / divisor), Real(c / divisor)};
  };
  if (advection == Advection::upwind5) return {over(60, 37, -8, 1), over(60, 10, -5, 1)};
  if (advection == Advection::upwind3) return {over(12, 7, -1, 0), over(12, 3, -1, 0)};
  return {over(2, 1, 0, 0), {}};
}

template <class Real>
PoissonTables<Real>::PoissonTables(const Model& model) {
  const Grid3& grid = model.mesh.grid();
  for (int axis = 0; axis < 3; ++axis) {
    axes[axis] = modes_along<Real>(grid.cells[axis], grid.periodic[axis]);
  }
  scale =
      Real(1 / (4.0 * grid.cells[x] * grid.cells[y] * (grid.periodic[z] ? 2 * grid.cells[z] : 1)));

  const std::vector<double>& heights = model.mesh.ground();
  const double ground =
      std::accumulate(heights.begin(), heights.end(), 0.0) / std::max(double(heights.size()), 1.0);
  const double jacobian = model.mesh.view().jacobian(ground);
  for (int k = 0; k <= grid.cells[z]; ++k) {
    const Layer<double> cell = cell_layer(model, k), face = face_layer(model, k, true);
    masses.push_back(Real(jacobian * (cell.mass + cell.mass_lapse * ground)));
    links.push_back(Real((grid.periodic[z] ? 1 : face.open) *
                         (face.density + face.density_lapse * ground) * face.over_thickness /
                         jacobian));
  }
}

template struct Tables<float>;
template struct Tables<double>;
template struct PoissonTables<float>;
template struct PoissonTables<double>;

}  // namespace wakeline::wind
