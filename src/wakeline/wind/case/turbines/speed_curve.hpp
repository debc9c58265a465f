#pragma once

#include <vector>

#include "wakeline/core/error.hpp"

namespace wakeline::cases {

/// Interpolation needs speeds that differ, so a step takes this many m/s.
inline constexpr double speed_step_width = 1e-6;

/// Parts speeds that are given twice. The larger value keeps its speed, so that a turbine runs at
/// exactly its cut-in and cut-out speeds.
void widen_steps(std::vector<double>& speeds, const std::vector<double>& values);

/// One quantity by wind speed: linear between its points, and zero beyond them.
class SpeedCurve {
 public:
  /// Throws InputError at `where` unless there are two speeds or more, in order.
  SpeedCurve(std::vector<double> speeds, std::vector<double> values, const Location& where);

  const std::vector<double>& speeds() const { return speeds_; }
  double at(double speed) const;

 private:
  std::vector<double> speeds_, values_;
};

/// Those from `low` to `high`, in order and each once.
std::vector<double> speeds_between(std::vector<double> speeds, double low, double high);

}  // namespace wakeline::cases
