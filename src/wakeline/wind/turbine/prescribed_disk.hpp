#pragma once

#include "wakeline/wind/turbine/power_curve.hpp"
#include "wakeline/wind/turbine/rings.hpp"
#include "wakeline/wind/turbine/rotor.hpp"

namespace wakeline::turbine {

/// A uniformly loaded disk whose thrust follows from a coefficient.
class DiskRotor final : public Rotor {
 public:
  /// `turbine` must outlive it.
  DiskRotor(const Turbine& turbine, const Surroundings& surroundings);

  std::span<const Vec3> nodes() override;
  void sense(std::span<const Vec3> wind) override;
  Loads act(std::vector<ForcePoint>& points) override;
  Stance stance() const override { return {.hub = turbine_.hub, .shaft = shaft()}; }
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
  void place();
  void follow(const Vec3& wind);
  Loads by_local_speed() const;
  Loads by_free_speed();
  double thrust(double coefficient, double speed) const;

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
