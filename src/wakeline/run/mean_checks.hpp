#pragma once

#include <string>
#include <vector>

#include "wakeline/core/frequency.hpp"
#include "wakeline/core/time_average.hpp"

namespace wakeline {

/// A mean by which a run is judged.
struct WatchedMean {
  std::string name;  ///< as `the mean cd of "cylinder"`
  const TimeAverage* average;
  double scale;                           ///< that its errors are measured against
  const FrequencyMeter* meter = nullptr;  ///< of one in which an instability shows
  /// The factor by which its swing may change within a window. A turbulent load's does so a lot.
  double swing_tolerance = 1.5;
};

double root_mean_square(const Statistics& statistics);

/// Names the mean that drifts most within the averaging window, if any does by over 1 %.
void warn_of_transient(std::span<const WatchedMean> means, std::vector<std::string>& warnings);

/// Whether there are any, and each one's interval and drift are within `tolerance`.
bool have_settled(std::span<const WatchedMean> means, double tolerance);

/// Whether the window still holds some of the flow's development, to within `tolerance`.
bool holds_transient(std::span<const WatchedMean> means, double tolerance);
/// Whether a swing or a sideways load grows, however small it still is, or a swing that matters
/// fades.
bool is_developing(std::span<const WatchedMean> means, double tolerance);

}  // namespace wakeline
