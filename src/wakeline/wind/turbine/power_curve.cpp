#include "wakeline/wind/turbine/power_curve.hpp"

#include "wakeline/core/interpolation.hpp"

namespace wakeline::turbine {
namespace {

/// Of the speed. A table that rises from nothing within this much has a step there.
constexpr double hysteresis = 0.05;

}  // namespace

/// Speeds are normalised as for a pitch-regulated turbine in IEC 61400-12-1.
PowerCurve::PowerCurve(const PrescribedDisk& disk, double density)
    : disk_(disk),
      to_table_(std::cbrt(density / disk.table_density)),
      last_(disk.speeds.size() - 1) {
  const std::vector<double>& speeds = disk.speeds;
  const std::vector<double>& output = disk.powers.empty() ? disk.thrust_coefficients : disk.powers;
  while (first_ < last_ && output[first_] <= 0) ++first_;
  while (last_ > first_ && output[last_] <= 0) --last_;
  if (first_ > 0 && speeds[first_ - 1] < (1 - hysteresis) * speeds[first_]) --first_;
  if (last_ + 1 < speeds.size() && speeds[last_ + 1] > (1 + hysteresis) * speeds[last_]) ++last_;
}

bool PowerCurve::runs(bool was_running, double mean_speed) const {
  constexpr double rounding = 2e-5;
  const double margin = was_running ? hysteresis : rounding;
  return mean_speed >= (1 - margin) * disk_.speeds[first_] &&
         mean_speed <= (1 + margin) * disk_.speeds[last_];
}

PowerCurve::Point PowerCurve::at(double speed, bool is_running) const {
  const std::vector<double>& speeds = disk_.speeds;
  const double cut_in = speeds[first_], cut_out = speeds[last_];
  if (is_running) {
    const double normalised = to_table_ * speed;
    Point point = listed(clamped(normalised, cut_in, cut_out));
    if (normalised < cut_in) point.power *= std::pow(std::max(normalised, 0.0) / cut_in, 3);
    return point;
  }
  if (speed < (cut_in + cut_out) / 2) {
    return first_ > 0 ? listed(std::min(speed, speeds[first_ - 1])) : Point{};
  }
  return last_ + 1 < speeds.size() ? listed(std::max(speed, speeds[last_ + 1])) : Point{};
}

std::vector<double> PowerCurve::corners() const {
  constexpr double step_width = 1e-4;
  const double cut_in = disk_.speeds[first_], cut_out = disk_.speeds[last_];
  std::vector speeds{(1 - step_width) * cut_in, cut_in, cut_out, (1 + step_width) * cut_out};
  for (const double speed : disk_.speeds)
    speeds.push_back(speed < cut_in || speed > cut_out ? speed : speed / to_table_);
  std::ranges::sort(speeds);
  speeds.erase(std::unique(speeds.begin(), speeds.end()), speeds.end());
  return speeds;
}

PowerCurve::Point PowerCurve::listed(double speed) const {
  if (speed < disk_.speeds.front() || speed > disk_.speeds.back()) return {};
  const Interval between = Interval::around(speed, disk_.speeds);
  return {between.of(disk_.thrust_coefficients),
          disk_.powers.empty() ? 0 : between.of(disk_.powers)};
}

}  // namespace wakeline::turbine
