#pragma once

#include <algorithm>
#include <climits>
#include <cmath>

namespace wakeline::exec {

/// How many of a team's threads to use. Other processes can push two of them onto one core, where
/// they are slower than one. The team then does without one, and ever more rarely tries it again.
/// Times are in seconds.
class TeamSize {
 public:
  /// A few of the scheduler's time slices, so that a passing neighbour changes nothing.
  static constexpr double window = 0.02;

  int limit(double now) const { return now < retry_at_ ? limit_ : INT_MAX; }

  /// Over the last window, `crowded` of the `threads` had another on their core, on average.
  void observe(double now, int threads, double crowded) {
    const int spare = int(std::ceil(crowded / 2 - 0.25));
    if (spare <= 0) return;
    const bool is_relapse = now < retry_at_ + pause_;
    pause_ = std::clamp(is_relapse ? 2 * pause_ : 0, shortest_pause, longest_pause);
    limit_ = std::max(1, threads - spare);
    retry_at_ = now + pause_;
  }

 private:
  static constexpr double shortest_pause = 0.05, longest_pause = 1.6;

  int limit_ = INT_MAX;
  double retry_at_ = 0, pause_ = 0;
};

}  // namespace wakeline::exec
