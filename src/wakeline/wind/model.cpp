#include "wakeline/wind/model.hpp"

#include "wakeline/turbine/rings.hpp"

#include "wakeline/wind/kernels/ghosts.hpp"

namespace wakeline::wind {

bool Boundary::changes_in_time() const {
  return ramp > 0 || is_recorded ||
         std::ranges::any_of(velocity, [](const Formula& each) { return each.uses('t'); });
}

bool Model::has(Boundary::Type type) const {
  return std::ranges::count(boundaries, type, &Boundary::type) > 0;
}

bool Model::uses_openfast() const {
  return std::ranges::any_of(turbines, [](const auto& each) { return each.openfast() != nullptr; });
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

double Model::memory_bytes() const { return memory_bytes(mesh.grid().cells, mesh.has_terrain()); }

double Model::memory_bytes(const Cell3& cells, bool has_terrain) const {
  const auto padded = [](double count, double multiple) {
    return std::ceil(count / multiple) * multiple;
  };
  constexpr double ghosts = 2 * ghost_layers;
  const double field = padded(cells[x] + ghosts, 16) * (cells[y] + ghosts) * (cells[z] + ghosts);
  const double spectrum = double(cells[x]) * cells[y] * padded(cells[z], 32);
  const int heat = has_terrain ? 3 : 2;
  const int fields = 8 + (atmosphere.carries_heat ? heat : 0) + (has_terrain ? 3 : 0) +
                     (keeps_mean_fields ? 6 : 0);
  return (fields * field + spectrum) * (precision == Precision::float32 ? 4 : 8);
}

std::optional<Vec3> stray_rim(const Mesh& mesh, const turbine::Turbine& turbine, double tilt,
                              double ahead) {
  for (const Vec3& spoke : turbine::spokes(turbine.shaft(tilt), 1, 0.01)) {
    const Vec3 rim = turbine.hub + turbine.radius() * spoke - ahead * turbine.downwind();
    if (!mesh.contains(rim, 0)) return rim;
  }
  return std::nullopt;
}

}  // namespace wakeline::wind
