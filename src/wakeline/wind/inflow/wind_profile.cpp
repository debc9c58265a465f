#include "wakeline/wind/inflow/wind_profile.hpp"

#include <fmt/format.h>

#include "wakeline/wind/model.hpp"

namespace wakeline::wind {

double WindProfile::at(double above_ground) const {
  above_ground = std::min(above_ground, depth);
  if (!roughness) return speed * std::pow(above_ground / height, shear);
  return friction_velocity() / karman * std::log(std::max(above_ground / *roughness, 1.0));
}

Formula WindProfile::formula() const {
  if (!roughness && shear == 0) return speed;
  // No cell's centre is as low as this, but a caller may ask at the ground itself.
  const std::string above_ground =
      fmt::format("min(max(z - h, {}), {})", roughness.value_or(1e-6 * height), depth);
  return {roughness ? fmt::format("{} * log({} / {})", friction_velocity() / karman, above_ground,
                                  *roughness)
                    : fmt::format("{} * ({} / {})^({})", speed, above_ground, height, shear),
          {}};
}

double WindProfile::friction_velocity() const {
  return karman * speed * (roughness ? 1 / std::log(height / *roughness) : shear);
}

}  // namespace wakeline::wind
