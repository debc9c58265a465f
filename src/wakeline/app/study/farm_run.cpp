#include "wakeline/app/study/farm_run.hpp"

#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/core/statistics.hpp"

namespace wakeline::study {
namespace {

/// The steady wind that carries as much energy as one with this mean and deviation.
double energy_speed(const Json& wind) {
  const double mean = wind.at("mean"), deviation = wind.at("std");
  return std::cbrt(mean * (squared(mean) + 3 * squared(deviation)));
}

}  // namespace

FarmRun::FarmRun(const Member& member) {
  const Json &farm = member.summary.at("farm"), &turbines = member.summary.at("turbines");
  if (!farm.contains("unwaked_power") || !farm.at("unwaked_power").at("mean").is_number()) {
    throw InputError(
        {},
        fmt::format("in the run {}, {}", member.name,
                    farm.value("efficiency_reason", "the unwaked power was not recorded")),
        "change the case so that the farm has an efficiency, and sweep it anew");
  }
  std::set<std::string> with_curves;
  for (const Json& given : farm.at("power_curves")) {
    Curve& curve =
        curves_.emplace_back(Curve{given.at("wind_speed").get<std::vector<double>>(),
                                   given.at("electrical_power").get<std::vector<double>>()});
    for (const std::string& name : given.at("turbines").get<std::vector<std::string>>()) {
      with_curves.insert(name);
      curve.winds.push_back({energy_speed(turbines.at(name).at("free_speed")),
                             energy_speed(turbines.at(name).at("unwaked_speed"))});
    }
  }
  Statistics free_wind;
  for (const auto& item : turbines.items()) {
    const auto mean = [&](const char* quantity) {
      return item.value().at(quantity).at("mean").get<double>();
    };
    if (!item.value().at("is_shaded").get<bool>()) free_wind.add(mean("unwaked_speed"));
    if (with_curves.contains(item.key())) continue;
    if (!curveless_) curveless_ = item.key();
    measured_.add(1, {mean("electrical_power"), mean("unwaked_power")});
  }
  speed_ = member.stream_speed.value_or(free_wind.mean());
  if (speed_ > 0) return;
  throw InputError({}, fmt::format("the run {} has no wind", member.name), "leave it out");
}

FarmPower FarmRun::carried_to(double speed) const {
  FarmPower sum;
  for (const Curve& curve : curves_) {
    const auto power = [&](double own) {
      const double wind = own / speed_ * speed;
      if (wind < curve.speeds.front() || wind > curve.speeds.back()) return 0.0;
      return Interval::around(wind, curve.speeds).of(curve.powers);
    };
    for (const auto& wind : curve.winds) sum.add(1, {power(wind[0]), power(wind[1])});
  }
  return sum;
}

}  // namespace wakeline::study
