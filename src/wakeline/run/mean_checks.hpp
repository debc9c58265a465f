#pragma once

#include <string>
#include <vector>

#include "wakeline/core/time_average.hpp"

namespace wakeline {

/// A mean by which a run is judged.
struct WatchedMean {
  std::string name;  ///< as `the mean cd of "cylinder"`
  const TimeAverage* average;
  double scale;  ///< that its errors are measured against
};

double root_mean_square(const Statistics& statistics);

/// Names the mean that drifts most within the averaging window, if any does by over 1 %.
void warn_of_transient(std::span<const WatchedMean> means, std::vector<std::string>& warnings);

/// Whether there are any, and each one's interval and drift are within `tolerance`.
bool have_settled(std::span<const WatchedMean> means, double tolerance);

}  // namespace wakeline
