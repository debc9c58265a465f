#include "wakeline/wind/turbine/prescribed_disk.hpp"

namespace wakeline::turbine {
namespace {

/// In cells.
constexpr double sample_spacing = 0.5;

/// Yaw, starts and stops follow the wind's mean over this many seconds, or over a run of this many
/// diameters if that passes sooner, as it does for a model in a tunnel.
constexpr double memory = 60, memory_in_diameters = 5;

/// A disk that stays in place is cheaper to spread, and loses under a thousandth of its power.
constexpr double yaw_tolerance = radians(1);

/// Sampling between faces smears the flow as a Gaussian would whose squared width is a third of a
/// cell's.
SelfInduction self_induction_of(const Turbine& turbine, double spacing) {
  return {std::sqrt(squared(turbine.width) + squared(spacing) / 3) / turbine.radius(),
          std::get<PrescribedDisk>(turbine.model).upstream_distance / turbine.radius()};
}

double thrust_on(const Turbine& turbine, double coefficient, double speed) {
  return 0.5 * turbine.density * turbine.area() * coefficient * speed * std::abs(speed);
}

/// `speed` is the wind's through the disk, along its shaft.
Loads loads_at_local_speed(const Turbine& turbine, double speed) {
  const auto& disk = std::get<PrescribedDisk>(turbine.model);
  const double thrust = thrust_on(turbine, disk.thrust_coefficient, speed), power = thrust * speed;
  return {.thrust = thrust, .power = power, .electrical_power = disk.generator_efficiency * power};
}

/// `speed` is the free wind's along the shaft. A table's power is electrical.
Loads loads_at_free_speed(const Turbine& turbine, const PowerCurve::Point& point, double speed) {
  const auto& disk = std::get<PrescribedDisk>(turbine.model);
  Loads loads{.thrust = thrust_on(turbine, point.thrust_coefficient, speed),
              .power = point.power / disk.generator_efficiency,
              .free_speed = speed,
              .electrical_power = point.power};
  if (!disk.powers.empty()) return loads;
  loads.power = loads.thrust * speed * (1 - induction(point.thrust_coefficient));
  loads.electrical_power = disk.generator_efficiency * loads.power;
  return loads;
}

}  // namespace

DiskLaw::DiskLaw(const Turbine& turbine)
    : turbine_(turbine), disk_(std::get<PrescribedDisk>(turbine.model)) {
  if (!disk_.speeds.empty()) curve_.emplace(disk_, turbine.density);
}

double DiskLaw::electrical_power(double speed) const {
  if (disk_.is_local)
    return loads_at_local_speed(turbine_, speed / (1 + disk_.thrust_coefficient / 4))
        .electrical_power;
  const PowerCurve::Point point = curve_ ? curve_->at(speed, curve_->runs(false, speed))
                                         : PowerCurve::Point{disk_.thrust_coefficient};
  return loads_at_free_speed(turbine_, point, speed).electrical_power;
}

std::vector<double> DiskLaw::corners() const {
  if (!curve_) return {};
  std::vector<double> bends = curve_->corners();
  if (!disk_.powers.empty()) return bends;
  // Momentum theory's power is cubic between them.
  constexpr int pieces = 8;
  std::vector<double> speeds{bends.front()};
  for (std::size_t n = 1; n < bends.size(); ++n) {
    for (int piece = 1; piece <= pieces; ++piece) {
      const double speed = std::lerp(bends[n - 1], bends[n], double(piece) / pieces);
      if (speed > speeds.back()) speeds.push_back(speed);
    }
  }
  return speeds;
}

DiskRotor::DiskRotor(const Turbine& turbine, const Surroundings& surroundings)
    : turbine_(turbine),
      disk_(std::get<PrescribedDisk>(turbine.model)),
      surroundings_(surroundings),
      self_induction_(self_induction_of(turbine, surroundings.spacing)),
      yaw_(turbine.yaw) {
  if (!disk_.speeds.empty()) curve_.emplace(disk_, turbine.density);
}

void DiskRotor::turn(std::optional<double> yaw) {
  if (yaw || is_held_) yaw_ = yaw.value_or(turbine_.yaw);
  is_held_ = yaw.has_value();
}

void DiskRotor::forget_wind() {
  mean_wind_.reset();
  is_running_ = false;
}

void DiskRotor::place() {
  if (std::exchange(placed_yaw_, yaw_) == yaw_) return;
  forces_ = {turbine_.hub, shaft(), turbine_.radius(), force_point_spacing * turbine_.width};
  samples_ = {turbine_.hub, shaft(), turbine_.radius(), sample_spacing * surroundings_.spacing};
  for (Vec3& point : samples_.positions) {
    point = along_ground(point, -disk_.upstream_distance * shaft(), surroundings_.ground);
  }
}

std::span<const Vec3> DiskRotor::nodes() {
  place();
  return samples_.positions;
}

void DiskRotor::sense(std::span<const Vec3> wind) {
  wind_ = {};
  for (std::size_t n = 0; n < wind.size(); ++n) wind_ += samples_.shares[n] * wind[n];
  follow(wind_ + induced_ * shaft());
}

void DiskRotor::follow(const Vec3& wind) {
  const Vec3 last = mean_wind_.value_or(wind);
  const double rate = std::max(
      std::max(norm(wind), norm(last)) / (memory_in_diameters * turbine_.diameter), 1 / memory);
  mean_wind_ = last - std::expm1(-rate * surroundings_.time_step) * (wind - last);
  const double level_speed = std::hypot(mean_wind_->x(), mean_wind_->y());
  if (curve_) is_running_ = curve_->runs(is_running_, level_speed);
  if (faces_wind() && is_out_of_wind()) yaw_ = std::atan2(mean_wind_->y(), mean_wind_->x());
}

bool DiskRotor::is_out_of_wind() const {
  const Vec2 mean = in_plane(mean_wind_.value_or(Vec3{}));
  return mean != Vec2{} &&
         std::cos(std::atan2(mean.y(), mean.x()) - yaw_) < std::cos(yaw_tolerance);
}

/// At a yaw γ, the disk takes C_T′ cos²γ / 4 of its own velocity from the wind along its shaft
/// (Heck, Johlas & Howland 2023), and the kernel hides its share of that.
Loads DiskRotor::by_local_speed() const {
  const double coefficient = disk_.thrust_coefficient, sampled = dot(wind_, shaft());
  const double across = is_out_of_wind() ? cross_speed() : 0;
  double squared_cosine = 1, speed = 0, free_speed = 0;
  for (int pass = 0; pass < 5; ++pass) {
    if (pass > 0 && across != 0)
      squared_cosine = squared(free_speed) / (squared(free_speed) + squared(across));
    speed = sampled / (1 + squared_cosine * coefficient * turbine_.smearing() / 4);
    free_speed = speed * (1 + squared_cosine * coefficient / 4);
  }
  Loads loads = loads_at_local_speed(turbine_, speed);
  loads.free_speed = free_speed;
  return loads;
}

Loads DiskRotor::by_free_speed() {
  const double sampled = dot(wind_, shaft()), speed = sampled + induced_;
  const PowerCurve::Point point =
      curve_ ? curve_->at(speed, is_running_) : PowerCurve::Point{disk_.thrust_coefficient};

  // The induction grows with the wake, as that lengthens past the distance to the samples.
  if (disk_.slows_its_wind) {
    const double settled =
        self_induction_.at(point.thrust_coefficient, speed, norm(wind_ - sampled * shaft()));
    const double run = norm(wind_) * surroundings_.time_step;
    induced_ -=
        std::expm1(-run / (turbine_.radius() + disk_.upstream_distance)) * (settled - induced_);
  }
  return loads_at_free_speed(turbine_, point, speed);
}

Loads DiskRotor::act(std::vector<ForcePoint>& points) {
  place();
  Loads loads = disk_.is_local ? by_local_speed() : by_free_speed();
  loads.sampled_speed = dot(wind_, shaft());
  loads.cross_speed = cross_speed();
  // One that follows a wind along -x would otherwise jump by whole turns.
  loads.yaw = faces_wind()
                  ? turbine_.yaw + std::remainder(yaw_ - turbine_.yaw, 2 * std::numbers::pi)
                  : yaw_;
  loads.force = loads.thrust * shaft();
  for (std::size_t n = 0; n < forces_.shares.size(); ++n) {
    points.push_back({forces_.positions[n], turbine_.width, -forces_.shares[n] * loads.force});
  }
  return loads;
}

}  // namespace wakeline::turbine
