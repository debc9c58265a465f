#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace wakeline {

/// Where a value lies among rising ones: `share` of the way from one to the next.
struct Interval {
  std::size_t first;
  double share;

  /// Among two or more. Beyond the ends it stays at the nearest.
  static Interval around(double value, std::span<const double> rising) {
    const auto next = std::upper_bound(rising.begin() + 1, rising.end() - 1, value);
    const double share = (value - next[-1]) / (*next - next[-1]);
    return {std::size_t(next - 1 - rising.begin()), std::clamp(share, 0.0, 1.0)};
  }

  template <class Values>
  auto of(const Values& values) const {
    return (1 - share) * values[first] + share * values[first + 1];
  }
};

}  // namespace wakeline
