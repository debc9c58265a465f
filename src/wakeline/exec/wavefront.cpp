#include "wakeline/exec/wavefront.hpp"

#include <algorithm>

namespace wakeline::exec {

Wavefront::Wavefront(int rows, int max_threads, int max_depth)
    : rows_(rows),
      threads_(std::clamp(rows / 2, 1, max_threads)),
      // Wedges must not touch; leave as many rows again for the pairs to share out.
      depth_(std::clamp(rows / threads_ / 4, 1, max_depth)),
      pairs_((threads_ + 1) / 2) {}

void Wavefront::run(int steps, const Update& update) {
  in_parallel(threads_, [&](Worker worker) {
    for (int step = 0; step < steps; step += depth_) {
      if (step > 0) Worker::barrier();
      const Pass pass{worker, step, std::min(depth_, steps - step), update};
      const int lowest_row = sweep_slab(pass);
      Worker::barrier();
      if (worker.index % 2 == 0) pairs_[worker.index / 2].rows_claimed = 0;
      fill_wedge(pass, lowest_row);
    }
  });
}

/// Even workers sweep up from the bottom of their pair's rows, odd ones down from the top.
/// Returns the lowest row of the slab.
int Wavefront::sweep_slab(const Pass& pass) {
  const Worker& worker = pass.worker;
  const bool upward = worker.index % 2 == 0;
  const int first = worker.index / 2 * 2, last = std::min(first + 2, worker.count);
  const int low = worker.band_start(first, rows_), high = worker.band_start(last, rows_);
  const auto row_at = [&](int distance) { return upward ? low + distance : high - 1 - distance; };

  const int reserved = 2 * (pass.depth - 1);
  const int shared = high - low - reserved * (last - first);
  std::atomic<int>& claimed = pairs_[worker.index / 2].rows_claimed;

  int front = 0;
  for (; front < reserved || claimed.fetch_add(1, std::memory_order_relaxed) < shared; ++front) {
    const int next_row = row_at(std::min(front + 1, high - low - 1));
    for (int level = 0; level < pass.depth && 2 * level <= front; ++level) {
      pass.update({worker.index, row_at(front - level), pass.first_step + level, level, next_row});
    }
  }
  return upward ? low : high - front;
}

/// At each level, the `level` rows on either side of the slab boundary below row `center`.
void Wavefront::fill_wedge(const Pass& pass, int center) const {
  for (int front = 0; front < 2 * (pass.depth - 1); ++front) {
    for (int level = front / 2 + 1; level < pass.depth; ++level) {
      const int row = (center + front - level + rows_) % rows_;
      pass.update({pass.worker.index, row, pass.first_step + level, level, row});
    }
  }
}

}  // namespace wakeline::exec
