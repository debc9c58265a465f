#pragma once

#include "wakeline/wind/turbine/power_curve.hpp"
#include "wakeline/wind/turbine/rings.hpp"
#include "wakeline/wind/turbine/rotor.hpp"

namespace wakeline::turbine {

/// What a disk gives in a steady free wind that it faces.
class DiskLaw {
 public:
  /// `turbine` must outlive it.
  explicit DiskLaw(const Turbine& turbine);

  double electrical_power(double speed) const;
  /// Rising speeds between which that is linear, or nearly so. None without a table.
  std::vector<double> corners() const;

 private:
  const Turbine& turbine_;
  const PrescribedDisk& disk_;
  std::optional<PowerCurve> curve_;
};

/// A uniformly loaded disk whose thrust follows from a coefficient.
class DiskRotor final : public Rotor {
 public:
  /// `turbine` must outlive it.
  DiskRotor(const Turbine& turbine, const Surroundings& surroundings);

  std::span<const Vec3> nodes() override;
  void sense(std::span<const Vec3> wind) override;
  Loads act(std::vector<ForcePoint>& points) override;
  Stance stance() const override { return {.hub = turbine_.hub, .shaft = shaft()}; }
  void steer(double yaw) override {
    if (!is_held_) yaw_ = yaw;
  }
  void turn(std::optional<double> yaw) override;
  void forget_wind() override;
  void persist(Archive& archive) override {
    archive({{"yaw", yaw_},
             {"induced", induced_},
             {"mean_wind", mean_wind_},
             {"is_running", is_running_}});
  }

 private:
  Vec3 shaft() const { return {std::cos(yaw_), std::sin(yaw_), 0}; }
  bool faces_wind() const { return disk_.faces_wind && !is_held_; }
  /// By more than a degree, in the mean.
  bool is_out_of_wind() const;
  double cross_speed() const { return cross(in_plane(shaft()), in_plane(wind_)); }
  void place();
  void follow(const Vec3& wind);
  Loads by_local_speed() const;
  Loads by_free_speed();

  const Turbine& turbine_;
  const PrescribedDisk& disk_;
  Surroundings surroundings_;
  SelfInduction self_induction_;
  std::optional<PowerCurve> curve_;
  bool is_held_ = false;  ///< at a yaw that a program has set

  double yaw_;
  double induced_ = 0;  ///< what its own thrust has taken from the sampled speed
  std::optional<Vec3> mean_wind_;
  bool is_running_ = false;

  std::optional<double> placed_yaw_;
  DiskPoints samples_, forces_;
  Vec3 wind_;
};

}  // namespace wakeline::turbine
