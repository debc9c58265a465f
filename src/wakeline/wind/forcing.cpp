#include "wakeline/wind/forcing.hpp"

#include "wakeline/core/random.hpp"

namespace wakeline::wind {
namespace {

static_assert(karman == SurfaceFluxes<double>::karman);

/// The integrated Businger-Dyer functions of zeta = z/L, for momentum and heat.
std::pair<double, double> stability_corrections(double zeta) {
  if (zeta >= 0) return {-5 * zeta, -5 * zeta};
  const double root = std::pow(1 - 16 * zeta, 0.25);
  return {std::log((1 + squared(root)) * squared(1 + root) / 8) - 2 * std::atan(root) +
              std::numbers::pi / 2,
          2 * std::log((1 + squared(root)) / 2)};
}

MeanFlow mean_of(const double* sums, const Block& cells) {
  const auto mean = [&](int term) { return sums[term] / double(cells.count()); };
  return {{mean(0), mean(1), mean(2)}, mean(3), mean(4), mean(5)};
}

/// The levels whose means a rough wall or the closure needs. It may be empty.
Block averaged_levels(const Model& model) {
  if (model.has_own_diffusivity()) return model.mesh.cells();
  return model.mesh.cells().along(z, 0, model.ground().roughness > 0 ? model.wall_level() + 1 : 0);
}

/// The level at or below the held wind's height, or one `above` that.
Block held_level(const Model& model, int above) {
  const int k = model.mesh.view().level_below(centers, model.atmosphere.held_wind->height);
  return model.mesh.cells().layer(z, k + above);
}

std::vector<MeanFlow> level_means(const Subdomain& subdomain, const Block& levels) {
  const std::vector<double> sums = subdomain.backend().means(levels).by_level(subdomain.ranks());
  std::vector<MeanFlow> means;
  for (std::size_t first = 0; first < sums.size(); first += sums.size() / levels.size(z)) {
    means.push_back(mean_of(&sums[first], levels.layer(z, 0)));
  }
  return means;
}

/// After Maronga, Knigge & Raasch (2020): the mean fluxes follow a level that is resolved, and each
/// column's share of them follows its lowest cell. So the drag always opposes that cell's wind.
/// `share` picks the height of the means, from the lowest level (0) to the resolved one (1),
/// linearly in its logarithm.
SurfaceState<double> surface_from(const Model& model, std::span<const MeanFlow> levels, double time,
                                  double share) {
  const Boundary& wall = model.ground();
  const Grid3& grid = model.mesh.grid();
  const bool is_homogeneous = grid.periodic[x] && grid.periodic[y] && !model.mesh.has_terrain() &&
                              !model.mesh.roughness_varies();
  const MeanFlow &lowest = levels[0], &resolved = levels[model.wall_level()];
  const double top = model.mesh.tier(model.wall_level()).center;
  const double descent = (1 - share) * std::log(top / model.mesh.tier(0).center);
  const double height = top * std::exp(-descent);
  const double speed = std::lerp(lowest.horizontal_speed, resolved.horizontal_speed, share);

  // Without this cap, the wall stress would stop the lowest level of a flow that has no eddies.
  // A stream's layer has them from the start, and over rough ground needs the room.
  const double most_speed_up = (model.upkeep ? 2.5 : 1.5) * std::log(height / wall.roughness) /
                               std::log(model.mesh.tier(0).center / wall.roughness);
  const double speed_up =
      lowest.horizontal_speed > 0 ? std::min(speed / lowest.horizontal_speed, most_speed_up) : 1;

  const double reference = model.atmosphere.reference_temperature();
  SurfaceLayer::Given given{height, wall.roughness, speed_up * lowest.horizontal_speed,
                            reference + std::lerp(lowest.temperature, resolved.temperature, share)};
  if (wall.heat_flux) given.heat_flux = wall.heat_flux->at({}, time);
  if (wall.temperature) given.surface_temperature = wall.temperature->at({}, time);
  SurfaceLayer layer = SurfaceLayer::solve(given);
  if (model.mesh.has_roughness_map()) {
    // The layer is that of the mean roughness, but the roughest column too must keep a resistance.
    const double most = 0.75 * std::log(height / model.mesh.roughest());
    layer.psi_momentum = std::min(layer.psi_momentum, most);
    layer.psi_heat = std::min(layer.psi_heat, most);
  }
  return {layer.psi_momentum + descent,
          layer.psi_heat + descent,
          {lowest.velocity[x], lowest.velocity[y]},
          is_homogeneous ? lowest.horizontal_speed : 0,
          given.heat_flux,
          given.surface_temperature.value_or(reference) - given.temperature + lowest.temperature,
          given.surface_temperature.has_value(),
          speed_up};
}

/// Similarity ends at about the Obukhov length, so in very stable air the lowest level takes over.
SurfaceState<double> surface_at(const Model& model, std::span<const MeanFlow> levels, double time) {
  const SurfaceState<double> resolved = surface_from(model, levels, time, 1);
  const double zeta = resolved.psi_momentum / stability_corrections(1).first;
  return zeta <= 0.5 ? resolved : surface_from(model, levels, time, std::max(2 - 2 * zeta, 0.0));
}

std::vector<double> temperature_rises(const Model& model, std::span<const MeanFlow> levels) {
  const int count = int(levels.size());
  const bool is_periodic = model.mesh.grid().periodic[z];
  const auto at = [&](int k) {
    return levels[is_periodic ? (k + count) % count : std::clamp(k, 0, count - 1)].temperature;
  };
  std::vector<double> rises(count);
  for (int k = 0; k < count; ++k) rises[k] = at(k + 1) - at(k - 1);
  if (model.has_interface({z, false})) rises.front() *= 2;
  if (model.has_interface({z, true})) rises.back() *= 2;
  return rises;
}

/// The uniform acceleration that brings the mean wind at one height to its target in a step.
Vec3 holding_acceleration(const Subdomain& subdomain, const Atmosphere::HeldWind& held) {
  const Model& model = subdomain.part().model;
  const Mesh& mesh = model.mesh;
  const int k = held_level(model, 0).low[z];
  const double share = (held.height - mesh.tier(k).center) / mesh.tier(k + 1).gap;
  const Vec3 wind = (1 - share) * mean_flow(subdomain, held_level(model, 0)).velocity +
                    share * mean_flow(subdomain, held_level(model, 1)).velocity;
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
  return mean_of(subdomain.backend().means(cells).overall(subdomain.ranks()).data(), cells);
}

std::vector<Block> forcing_blocks(const Model& model) {
  std::vector<Block> blocks;
  if (model.atmosphere.held_wind) blocks = {held_level(model, 0), held_level(model, 1)};
  if (averaged_levels(model).count() > 0) blocks.push_back(averaged_levels(model));
  return blocks;
}

Forcing forcing_at(const Subdomain& subdomain, double time) {
  const Model& model = subdomain.part().model;
  const bool is_rough = model.ground().roughness > 0;
  Forcing forcing;
  if (const auto& held = model.atmosphere.held_wind) {
    forcing.acceleration = holding_acceleration(subdomain, *held);
  }
  if (averaged_levels(model).count() == 0) return forcing;
  const std::vector<MeanFlow> levels = level_means(subdomain, averaged_levels(model));
  if (is_rough) forcing.surface = surface_at(model, levels, time);
  if (model.has_own_diffusivity()) forcing.mean_rises = temperature_rises(model, levels);
  return forcing;
}

Driving Driving::of(const Model& model, const Forcing& forcing) {
  const Atmosphere& air = model.atmosphere;
  const Vec2 geostrophic = air.geostrophic_wind.value_or(Vec2{});
  Driving driving{.holding = {forcing.acceleration.x(), forcing.acceleration.y()},
                  .wind = air.held_wind ? air.held_wind->velocity : geostrophic};
  driving.net = driving.holding + air.coriolis * perpendicular(geostrophic - driving.wind);
  for (std::size_t n = 0; n < forcing.forces.size(); ++n) {
    if (!model.forces[n].region) driving.net += Vec2{forcing.forces[n].x(), forcing.forces[n].y()};
  }
  return driving;
}

Vec3 Driving::in(const Model& successor) const {
  const Vec2 force = successor.has_own_drive()
                         ? holding
                         : net + successor.atmosphere.coriolis * perpendicular(wind);
  return {force.x(), force.y(), 0};
}

/// After Muñoz-Esparza et al. (2015): three rows of boxes, each given one random temperature, anew
/// whenever the wind has had time to cross them.
void perturb_inflow(const Subdomain& subdomain, std::int64_t step) {
  constexpr Cell3 box{8, 8, 3};
  constexpr int rows = 3;
  constexpr double eckert = 0.2;
  const Model &patch = subdomain.part().model, &model = patch.whole();
  const Boundary& inlet = model.boundaries[Side{x, false}.number()];
  if (inlet.perturbation_height == 0) return;

  const Vec2 middle{model.mesh.bounds().low.x(), model.mesh.bounds().center().y()};
  const double ground = model.mesh.ground_at(middle);
  Vec2 wind;  // the fastest in the layer
  for (int eighths = 1; eighths <= 8; ++eighths) {
    const Vec3 at = in_space(middle, ground + inlet.perturbation_height * eighths / 8);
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
  const Block band = model.mesh.cells().along(x, 0, rows * box[x]).along(z, 0, levels);
  const Block cells =
      own.within(cells_around(patch.mesh.grid(), bounds_of(model.mesh.grid(), band)));
  std::vector<double> warming(cells.count());
  cells.for_each([&](const Cell3& at) {
    const Cell3 cell = patch.root_cell(at);
    warming[cells.place(at)] = amplitude * random_at({model.seed, step, cell[x] / box[x],
                                                      cell[y] / box[y], cell[z] / box[z]});
  });
  subdomain.backend().add(Field::temperature, cells, warming);
  subdomain.backend().fill_ghosts();
}

}  // namespace wakeline::wind
