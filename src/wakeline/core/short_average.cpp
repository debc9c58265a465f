#include "wakeline/core/short_average.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace wakeline {

ShortAverage::ShortAverage(double samples)
    : hop_(std::llround(std::clamp(samples / overlap, 1.0, 1e12))) {}

std::optional<double> ShortAverage::add(double sample) {
  std::optional<double> mean;
  for (int n = 0; n < overlap && n * hop_ <= count_; ++n) {
    const std::int64_t place = (count_ - n * hop_) % window();
    sums_[n] +=
        sample * (1 - std::cos(2 * std::numbers::pi * (double(place) + 0.5) / double(window())));
    if (place + 1 == window()) mean = std::exchange(sums_[n], 0) / double(window());
  }
  ++count_;
  return mean;
}

}  // namespace wakeline
