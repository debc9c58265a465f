#include "wakeline/wind/drive.hpp"

#include "wakeline/core/random.hpp"

namespace wakeline::wind {
namespace {

constexpr double karman = SurfaceFluxes<double>::karman;

/// The integrated Businger-Dyer functions of zeta = z/L, for momentum and heat.
std::pair<double, double> stability_corrections(double zeta) {
  if (zeta >= 0) return {-5 * zeta, -5 * zeta};
  const double root = std::pow(1 - 16 * zeta, 0.25);
  return {std::log((1 + squared(root)) * squared(1 + root) / 8) - 2 * std::atan(root) +
              std::numbers::pi / 2,
          2 * std::log((1 + squared(root)) / 2)};
}

SurfaceState<double> surface_at(const Subdomain& subdomain, double time) {
  const Model& model = subdomain.part().model;
  const Boundary& wall = model.ground();
  const Grid3& grid = model.mesh.grid();
  const bool is_homogeneous = grid.periodic[x] && grid.periodic[y] && !model.mesh.has_terrain();
  if (wall.roughness == 0 || !(is_homogeneous || wall.heat_flux || wall.temperature)) return {};

  const double reference = model.atmosphere.reference_temperature();
  const MeanFlow mean = mean_flow(subdomain, model.mesh.cells().layer(z, 0));
  SurfaceLayer::Given given{model.mesh.tier(0).center, wall.roughness, mean.horizontal_speed,
                            reference + mean.temperature};
  if (wall.heat_flux) given.heat_flux = wall.heat_flux->at({}, time);
  if (wall.temperature) given.surface_temperature = wall.temperature->at({}, time);
  const SurfaceLayer layer = SurfaceLayer::solve(given);
  return {layer.psi_momentum,
          layer.psi_heat,
          {mean.velocity[x], mean.velocity[y]},
          is_homogeneous ? mean.horizontal_speed : 0,
          given.heat_flux,
          given.surface_temperature.value_or(reference) - reference,
          given.surface_temperature.has_value()};
}

/// The uniform acceleration that brings the mean wind at one height to its target in a step.
Vec3 holding_acceleration(const Subdomain& subdomain, const Atmosphere::HeldWind& held) {
  const Model& model = subdomain.part().model;
  const Mesh& mesh = model.mesh;
  const int k = mesh.view().level_below(centers, held.height);
  const double share = (held.height - mesh.tier(k).center) / mesh.tier(k + 1).gap;
  const Vec3 wind = (1 - share) * mean_flow(subdomain, mesh.cells().layer(z, k)).velocity +
                    share * mean_flow(subdomain, mesh.cells().layer(z, k + 1)).velocity;
  return Vec3{held.velocity.x() - wind.x(), held.velocity.y() - wind.y(), 0} / model.time_step;
}

}  // namespace

SurfaceLayer SurfaceLayer::solve(const Given& given) {
  // Similarity fails in calm air, and no solution exists past a bulk Richardson number of 0.2.
  constexpr double least_speed = 0.1, most_unstable = -10, most_stable = 2;
  const double neutral = std::log(given.height / given.roughness);
  SurfaceLayer layer{};
  double zeta = 0;
  for (int n = 0; n < 100; ++n) {
    const auto [momentum, heat] = stability_corrections(zeta);
    layer.psi_momentum = std::min(momentum, 0.75 * neutral);
    layer.psi_heat = std::min(heat, 0.75 * neutral);
    layer.friction_velocity =
        karman * std::max(given.speed, least_speed) / (neutral - layer.psi_momentum);
    layer.heat_flux = given.surface_temperature
                          ? karman * layer.friction_velocity *
                                (*given.surface_temperature - given.temperature) /
                                (neutral - layer.psi_heat)
                          : given.heat_flux;
    zeta = clamped(-karman * given.height * gravity * layer.heat_flux /
                       (given.temperature * std::pow(layer.friction_velocity, 3)),
                   most_unstable, most_stable);
  }
  return layer;
}

MeanFlow mean_flow(const Subdomain& subdomain, const Block& cells) {
  std::vector<double> sums = subdomain.backend().means(cells).overall(subdomain.ranks());
  for (double& sum : sums) sum /= double(cells.count());
  return {{sums[0], sums[1], sums[2]}, sums[3], sums[4], sums[5]};
}

Forcing forcing_at(const Subdomain& subdomain, double time) {
  const auto& held = subdomain.part().model.atmosphere.held_wind;
  return {held ? holding_acceleration(subdomain, *held) : Vec3{}, surface_at(subdomain, time)};
}

/// After Muñoz-Esparza et al. (2015): three rows of boxes, each given one random temperature, anew
/// whenever the wind has carried the last ones out.
void perturb_inflow(const Subdomain& subdomain, std::int64_t step) {
  constexpr Cell3 box{8, 8, 3};
  constexpr int rows = 3;
  constexpr double eckert = 0.2;
  const Model& model = subdomain.part().model;
  const Boundary& inlet = model.boundaries[Side{x, false}.number()];
  if (inlet.perturbation_height == 0) return;

  const double ground = model.mesh.ground_at({0, model.mesh.size().y() / 2});
  Vec2 wind;  // the fastest in the layer
  for (int eighths = 1; eighths <= 8; ++eighths) {
    const Vec3 at{0, model.mesh.size().y() / 2, ground + inlet.perturbation_height * eighths / 8};
    const auto along = [&](int c) {
      return inlet.velocity[c].at(at, double(step) * model.time_step, ground);
    };
    if (along(x) > wind.x()) wind = {along(x), along(y)};
  }
  if (wind.x() == 0) return;
  const double passage = rows * box[x] * model.mesh.grid().spacing / (wind.x() * model.time_step);
  if (step % std::llround(clamped(passage, 1, 1e12)) != 0) return;

  const double amplitude = dot(wind, wind) / (heat_capacity * eckert);
  const Block own = subdomain.part().cells();
  const int levels = model.mesh.view().level_below(centers, inlet.perturbation_height) + 1;
  const Block cells = own.within(own.along(x, 0, rows * box[x]).along(z, 0, levels));
  std::vector<double> temperature = subdomain.backend().read(Field::temperature, cells);
  cells.for_each([&](const Cell3& cell) {
    temperature[cells.place(cell)] += amplitude * random_at({model.seed, step, cell[x] / box[x],
                                                             cell[y] / box[y], cell[z] / box[z]});
  });
  subdomain.backend().write(Field::temperature, cells, temperature);
  subdomain.backend().fill_ghosts();
}

}  // namespace wakeline::wind
