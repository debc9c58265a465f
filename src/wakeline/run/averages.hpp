#pragma once

#include "wakeline/core/frequency.hpp"
#include "wakeline/core/short_average.hpp"
#include "wakeline/core/time_average.hpp"
#include "wakeline/run/channels.hpp"

namespace wakeline {

/// The statistics of one quantity, with the extras that it asks for.
struct Average : TimeAverage {
  void add(double sample);
  void persist(Archive& archive);

  std::optional<FrequencyMeter> meter;
  std::optional<ShortAverage> running_mean;
  Statistics smoothed;  ///< of the running mean
};

/// Over the steps of the averaging window.
struct Averages {
  Averages() = default;
  Averages(const Channels& all, std::int64_t first_step);

  /// `values` may go on with those that are only recorded, or lack the last.
  void add(std::size_t channel, std::span<const double> values);
  void persist(Archive& archive) {
    archive({{"from", from}, {"channels", channels}, {"kinetic_energy", kinetic_energy}});
  }

  std::int64_t from = 0;
  /// By quantity, up to the last that is averaged.
  std::vector<std::vector<Average>> channels;
  TimeAverage kinetic_energy;  ///< sampled at inspections
};

}  // namespace wakeline
