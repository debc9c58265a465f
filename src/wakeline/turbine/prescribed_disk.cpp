#include "wakeline/turbine/prescribed_disk.hpp"

#include "wakeline/core/interpolation.hpp"

namespace wakeline::turbine {
namespace {

/// In cells.
constexpr double sample_spacing = 0.5;

}  // namespace

DiskRotor::DiskRotor(const Turbine& turbine, double spacing)
    : turbine_(turbine),
      disk_(std::get<PrescribedDisk>(turbine.model)),
      samples_(turbine.hub - disk_.upstream_distance * turbine.downwind(), turbine.downwind(),
               turbine.radius(), sample_spacing * spacing),
      forces_(turbine.hub, turbine.downwind(), turbine.radius(),
              force_point_spacing * turbine.width) {}

void DiskRotor::sense(std::span<const Vec3> wind) {
  Vec3 mean;
  for (std::size_t n = 0; n < wind.size(); ++n) mean += samples_.shares[n] * wind[n];
  speed_ = dot(mean, turbine_.downwind());
}

double DiskRotor::thrust(double coefficient, double speed) const {
  return 0.5 * turbine_.density * turbine_.area() * coefficient * speed * std::abs(speed);
}

Loads DiskRotor::by_local_speed() const {
  const double coefficient = disk_.thrust_coefficient;
  const double speed = speed_ / (1 + coefficient * turbine_.smearing() / 4);
  const double force = thrust(coefficient, speed);
  return {.thrust = force, .power = force * speed, .free_speed = speed * (1 + coefficient / 4)};
}

Loads DiskRotor::by_upstream_speed() const {
  const auto look_up = [&](const std::vector<double>& column) {
    const bool is_listed = speed_ >= disk_.speeds.front() && speed_ <= disk_.speeds.back();
    return is_listed ? Interval::around(speed_, disk_.speeds).of(column) : 0;
  };
  const double coefficient =
      disk_.speeds.empty() ? disk_.thrust_coefficient : look_up(disk_.thrust_coefficients);
  const double force = thrust(coefficient, speed_);
  return {.thrust = force,
          .power = disk_.powers.empty() ? force * speed_ * (1 - induction(coefficient))
                                        : look_up(disk_.powers),
          .free_speed = speed_};
}

Loads DiskRotor::act(std::vector<ForcePoint>& points) {
  Loads loads = disk_.is_local ? by_local_speed() : by_upstream_speed();
  loads.sampled_speed = speed_;
  loads.force = loads.thrust * turbine_.downwind();
  for (std::size_t n = 0; n < forces_.shares.size(); ++n) {
    points.push_back({forces_.positions[n], turbine_.width, -forces_.shares[n] * loads.force});
  }
  return loads;
}

}  // namespace wakeline::turbine
