#pragma once

#include <algorithm>

namespace wakeline {

/// When a run that could be killed at any moment should write a checkpoint. Times are seconds of
/// wall time since it started. A kill loses at most a quarter of the run or two minutes, unless
/// checkpoints are so slow that this would take over a sixtieth of the time.
class CheckpointClock {
 public:
  /// Until one has been timed, it assumes a slow disk.
  explicit CheckpointClock(double bytes) : cost_(bytes / 300e6) {}

  bool is_due(double now) const {
    return now - last_ >= std::max(std::clamp(last_ / 3, 2.0, 120.0), 60 * cost_);
  }
  void written(double from, double to) {
    cost_ = to - from;
    last_ = to;
  }

 private:
  double cost_, last_ = 0;
};

}  // namespace wakeline
