#pragma once

#include <functional>

namespace wakeline::exec {

/// The cores that this process may use, or OMP_NUM_THREADS.
int available_threads();

/// One thread of a parallel region.
struct Worker {
  int index, count;

  /// Where the share of `worker` starts, of `items` dealt out in contiguous bands.
  int band_start(int worker, int items) const {
    return static_cast<int>(static_cast<long long>(items) * worker / count);
  }
  /// Waits for the region's other threads.
  static void barrier();
};

/// Runs `work` on up to `threads` threads, each flushing denormals to zero until it returns.
/// Rethrows the exception of the lowest worker that threw; work that waits at a barrier must not.
void in_parallel(int threads, const std::function<void(Worker)>& work);

/// Calls `work(first, last)` for one contiguous band of [0, items) on each thread.
void for_each_band(int threads, int items, const std::function<void(int, int)>& work);

}  // namespace wakeline::exec
