#pragma once

#include <atomic>
#include <functional>

namespace wakeline::exec {

/// The cores that this process may use, or OMP_NUM_THREADS.
int available_threads();

/// Threads that meet here many times a millisecond. Unlike OpenMP's, it makes no system call when
/// the wait is short, and gives its core away when it is long.
class Barrier {
 public:
  void wait(int threads);

 private:
  alignas(64) std::atomic<int> arrived_ = 0;
  alignas(64) std::atomic<unsigned> round_ = 0;
};

/// One thread of a parallel region.
struct Worker {
  int index, count;
  Barrier* shared = nullptr;

  /// Where the share of `worker` starts, of `items` dealt out in contiguous bands.
  int band_start(int worker, int items) const {
    return static_cast<int>(static_cast<long long>(items) * worker / count);
  }
  /// Waits for the region's other threads.
  void barrier() const { shared->wait(count); }
};

/// Runs `work` on up to `threads` threads, each flushing denormals to zero until it returns.
/// Rethrows the exception of the lowest worker that threw; work that waits at a barrier must not.
void in_parallel(int threads, const std::function<void(Worker)>& work);

/// Calls `work(first, last)` for one contiguous band of [0, items) on each thread.
void for_each_band(int threads, int items, const std::function<void(int, int)>& work);

}  // namespace wakeline::exec
