#include "wakeline/run/mean_checks.hpp"

#include <fmt/format.h>

namespace wakeline {
namespace {

double relative_drift(const WatchedMean& mean) {
  return mean.scale > 0 ? std::abs(mean.average->drift()) / mean.scale : 0;
}

}  // namespace

double root_mean_square(const Statistics& statistics) {
  return std::hypot(statistics.mean(), statistics.standard_deviation());
}

void warn_of_transient(std::span<const WatchedMean> means, std::vector<std::string>& warnings) {
  const auto worst = std::ranges::max_element(means, {}, relative_drift);
  if (worst == means.end() || relative_drift(*worst) <= 0.01) return;
  warnings.push_back(fmt::format(
      "a transient lies inside the averaging window: {} changes by {:.2g} % between its "
      "halves; raise time.average_from and time.end, with --resume to keep the run",
      worst->name, std::min(100 * relative_drift(*worst), 99.0)));
}

/// What is left of a slow transient may be a few times its drift within the window.
bool holds_transient(std::span<const WatchedMean> means, double tolerance) {
  return std::ranges::any_of(means, [&](const WatchedMean& mean) {
    const bool swings =
        mean.meter != nullptr && mean.average->standard_deviation() > tolerance * mean.scale;
    return relative_drift(mean) > tolerance / 8 ||
           (swings && std::abs(std::log(mean.meter->growth())) > std::log(mean.swing_tolerance));
  });
}

bool is_developing(std::span<const WatchedMean> means, double tolerance) {
  constexpr double noise = 1e-4;
  return std::ranges::any_of(means, [&](const WatchedMean& mean) {
    if (mean.meter == nullptr) return false;
    const TimeAverage& load = *mean.average;
    return (load.standard_deviation() > noise * mean.scale && mean.meter->growth() > 1.05) ||
           (load.standard_deviation() > tolerance / 2 * mean.scale && mean.meter->growth() < 0.9) ||
           (relative_drift(mean) > noise && load.drift() / load.mean() > 0.2);
  });
}

bool have_settled(std::span<const WatchedMean> means, double tolerance) {
  return !means.empty() && std::ranges::all_of(means, [&](const WatchedMean& mean) {
    return mean.average->ci95().value_or(INFINITY) <= tolerance * mean.scale &&
           relative_drift(mean) <= tolerance;
  });
}

}  // namespace wakeline
