#include "wakeline/wind/model.hpp"

#include <span>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/wind/kernels/ghosts.hpp"

namespace wakeline::wind {

bool Boundary::changes_in_time() const {
  return ramp > 0 || is_recorded ||
         std::ranges::any_of(velocity, [](const Formula& each) { return each.uses('t'); });
}

double Profile::at(double height) const { return Interval::around(height, heights).of(values); }

bool Model::has(Boundary::Type type) const {
  return std::ranges::count(boundaries, type, &Boundary::type) > 0;
}

std::vector<Side> Model::interfaces() const {
  std::vector<Side> sides;
  for (int number = 0; number < 6; ++number) {
    if (has_interface(Side::numbered(number))) sides.push_back(Side::numbered(number));
  }
  return sides;
}

bool Model::uses_openfast() const {
  return std::ranges::any_of(turbines, [](const auto& each) { return each.openfast() != nullptr; });
}

bool Model::has_ambient_wind() const {
  return std::ranges::count(std::span(boundaries).first(4), Boundary::Type::inlet,
                            &Boundary::type) > 0;
}

bool Model::has_own_drive() const {
  return atmosphere.geostrophic_wind ||
         std::ranges::any_of(forces, [](const Force& each) { return !each.region; });
}

Vec2 Model::expected_wind(const Vec3& place) const {
  const double height = ground_at(in_plane(place));
  const auto of = [&](const VelocityFormula& formula, double time) {
    return Vec2{formula[x].at(place, time, height), formula[y].at(place, time, height)};
  };
  // The last two times are for a wind that rises from calm.
  for (const double time : {0.0, 60.0, 3600.0}) {
    Vec2 given;
    for (const Boundary& side : boundaries) {
      if (side.is_recorded && side.velocity[x].is_zero()) return {1, 0};
      if (side.type == Boundary::Type::inlet) given += of(side.velocity, time);
    }
    if (prescribed_velocity) given = of(*prescribed_velocity, time);
    if (given != Vec2{}) return given;
  }
  if (atmosphere.held_wind) return atmosphere.held_wind->velocity;
  if (const Vec2 initial = of(initial_velocity, 0); initial != Vec2{}) return initial;
  Vec2 push;
  for (const Force& force : forces) {
    if (!force.region) push += Vec2{force.acceleration.x(), force.acceleration.y()};
  }
  return atmosphere.geostrophic_wind.value_or(push);
}

/// The lowest two do not resolve their eddies (Kawai & Larsson 2012), and similarity holds only in
/// the lowest tenth of a boundary layer.
int Model::wall_level() const {
  int k = 2;
  while (k > 0 && mesh.tier(std::min(k, mesh.grid().cells[z])).center > mesh.top() / 10) --k;
  return k;
}

std::vector<Model> Model::models_of_nests() const {
  if (nests.empty()) return {};
  Model flow = *this;
  flow.nested_in = this;
  flow.nests.clear();
  flow.refined_meshes.clear();
  flow.turbines.clear();
  flow.probes.clear();
  flow.sensors.clear();
  flow.atmosphere.held_wind.reset();  // the root finds the force that holds it
  std::vector<Model> all(nests.size(), flow);
  for (std::size_t n = 0; n < nests.size(); ++n) {
    const Patch& patch = nests[n].patch;
    const Model& parent = patch.parent == 0 ? *this : all[patch.parent - 1];
    all[n].mesh = nests[n].mesh;
    all[n].level = patch.level;
    for (int side = 0; side < 6; ++side) {
      all[n].boundaries[side] =
          ends_inside(parent.mesh.grid(), patch.in_parent, Side::numbered(side))
              ? Boundary{.type = Boundary::Type::interface}
              : parent.boundaries[side];
    }
    if (upkeep && !upkeep->roughnesses.empty() && all[n].ground().roughness > 0)
      all[n].boundaries[Side{z, false}.number()].roughness = upkeep->roughnesses[patch.level];
  }
  return all;
}

std::vector<Patch> Model::patches() const {
  std::vector<Patch> all{{mesh.grid()}};
  std::ranges::transform(nests, std::back_inserter(all), &Nest::patch);
  return all;
}

Cell3 Model::root_cell(const Cell3& cell) const {
  Cell3 coarse;
  for (const int axis : {x, y, z}) {
    const auto corner = int(
        std::lround((mesh.grid().origin - whole().mesh.grid().origin)[axis] / mesh.grid().spacing));
    coarse[axis] = (corner + cell[axis]) >> level;
  }
  return coarse;
}

int Model::patch_at(const Vec3& point) const {
  const Vec3 inside = mesh.wrapped(point);
  int patch = 0;
  for (int n = 0; n < std::ssize(nests); ++n) {
    if (nests[n].patch.parent == patch && nests[n].mesh.covers(inside)) patch = n + 1;
  }
  return patch;
}

double Model::ground_at(Vec2 point) const {
  if (!mesh.has_terrain()) return 0;
  const Vec3 underground = mesh.wrapped(in_space(point, -mesh.top()));
  return mesh_of(patch_at(underground)).ground_at(in_plane(underground));
}

bool Model::contains(const Vec3& point, double slack) const {
  if (!std::isfinite(point.x() + point.y() + point.z())) return false;
  Box3 column = mesh.bounds();
  column.low[z] = ground_at(in_plane(point));
  return column.grown(slack).contains(mesh.wrapped(point));
}

/// The Exner function falls by g / (c_p theta) a metre, and density goes as its 2.5th power over
/// theta.
double Model::relative_density(double height) const {
  if (!atmosphere.is_hydrostatic) return 1;
  constexpr double standard_pressure = 1e5, exponent = heat_capacity / gas_constant - 1;
  constexpr int pieces = 64;
  const double surface = atmosphere.reference_temperature();
  const double exner = std::pow(density * gas_constant * surface / standard_pressure, 1 / exponent);
  double fall = 0;
  for (int n = 0; n < pieces; ++n) {
    fall += gravity / heat_capacity * height / pieces /
            atmosphere.base_temperature((n + 0.5) / pieces * height);
  }
  return std::pow(1 - fall / exner, exponent) * surface / atmosphere.base_temperature(height);
}

/// Of three-stage Runge-Kutta (Wicker & Skamarock 2002).
double Model::max_courant() const { return std::array{1.73, 1.61, 1.42}[int(advection)]; }

double Model::cell_count() const {
  double count = 0;
  for (const Patch& patch : patches()) count += double(patch.grid.cell_count());
  return count;
}

double Model::memory_bytes() const {
  const double real = precision == Precision::float32 ? 4 : 8;
  double bytes = 0;
  for (const Patch& patch : patches()) {
    const double means = double(patch.in_parent.count()) * carried_fields();
    bytes += memory_bytes(patch.grid.cells, mesh.has_terrain()) + means * real;
  }
  return bytes;
}

double Model::memory_bytes(const Cell3& cells, bool has_terrain) const {
  const auto padded = [](double count, double multiple) {
    return std::ceil(count / multiple) * multiple;
  };
  constexpr double ghosts = 2 * ghost_layers;
  const double field = padded(cells[x] + ghosts, 16) * (cells[y] + ghosts) * (cells[z] + ghosts);
  const double spectrum = double(cells[x]) * cells[y] * padded(cells[z], 32);
  const int heat = has_terrain ? 3 : 2;
  const int fields = 8 + (atmosphere.carries_heat ? heat : 0) + (has_terrain ? 3 : 0) +
                     (has_own_diffusivity() ? 1 : 0) + (keeps_mean_fields ? 6 : 0);
  return (fields * field + spectrum) * (precision == Precision::float32 ? 4 : 8);
}

}  // namespace wakeline::wind
