#pragma once

#include "wakeline/app/study/study.hpp"

namespace wakeline::study {

/// A farm's electrical power in W: as it is, and if each turbine stood alone and faced the wind.
struct FarmPower {
  double net = 0, gross = 0;

  void add(double weight, const FarmPower& other) {
    net += weight * other.net;
    gross += weight * other.gross;
  }
};

/// One run of a farm, from which its power at other speeds is estimated.
class FarmRun {
 public:
  /// The member must have results. Throws InputError if they have no unwaked power.
  explicit FarmRun(const Member& member);

  /// The stream's, or else the mean unwaked wind of the turbines that no other shades.
  double speed() const { return speed_; }
  /// The name of the first turbine without a power curve, if there is one.
  const std::optional<std::string>& curveless() const { return curveless_; }

  /// Of the turbines with curves, if each one's wind kept its ratio to the speed.
  FarmPower carried_to(double speed) const;
  /// Of the other turbines, as they ran.
  const FarmPower& measured() const { return measured_; }

 private:
  struct Curve {
    std::vector<double> speeds, powers;
    std::vector<std::array<double, 2>> winds;  ///< of its turbines: waked and unwaked
  };

  double speed_ = 0;
  std::vector<Curve> curves_;
  std::optional<std::string> curveless_;
  FarmPower measured_;
};

}  // namespace wakeline::study
