#include "wakeline/wind/case/turbines/speed_curve.hpp"

#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/wind/case/limits.hpp"

namespace wakeline::cases {

void widen_steps(std::vector<double>& speeds, const std::vector<double>& values) {
  for (std::size_t row = 1; row < speeds.size(); ++row) {
    if (speeds[row] > speeds[row - 1]) continue;
    if (values[row] > values[row - 1] &&
        (row == 1 || speeds[row - 2] < speeds[row - 1] - speed_step_width)) {
      speeds[row - 1] -= speed_step_width;
    } else {
      speeds[row] = speeds[row - 1] + speed_step_width;
    }
  }
}

SpeedCurve::SpeedCurve(std::vector<double> speeds, std::vector<double> values,
                       const Location& where)
    : speeds_(std::move(speeds)), values_(std::move(values)) {
  if (speeds_.size() < 2)
    throw InputError(where, "this curve has fewer than two points", "give the whole curve");
  if (const auto fall = std::ranges::is_sorted_until(speeds_); fall != speeds_.end()) {
    throw InputError(where, fmt::format("the wind speed {} comes after {}", *fall, fall[-1]),
                     "sort the points by speed");
  }
  if (speeds_.front() < 0 || speeds_.back() > max_curve_speed) {
    throw InputError(
        where, fmt::format("the wind speeds run from {} to {}", speeds_.front(), speeds_.back()),
        fmt::format("give them in m/s, from 0 to {}", max_curve_speed));
  }
  widen_steps(speeds_, values_);
}

double SpeedCurve::at(double speed) const {
  if (speed < speeds_.front() || speed > speeds_.back()) return 0;
  return Interval::around(speed, speeds_).of(values_);
}

std::vector<double> speeds_between(std::vector<double> speeds, double low, double high) {
  std::erase_if(speeds, [&](double speed) { return speed < low || speed > high; });
  std::ranges::sort(speeds);
  speeds.erase(std::unique(speeds.begin(), speeds.end()), speeds.end());
  return speeds;
}

}  // namespace wakeline::cases
