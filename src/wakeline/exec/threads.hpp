#pragma once

#include <atomic>
#include <functional>

namespace wakeline::exec {

/// A count that threads wait on. They spin while that is likely to pay, and then sleep, so that a
/// thread which another process has put off its core can have theirs.
class alignas(64) Gate {
 public:
  unsigned openings() const { return openings_.load(std::memory_order_acquire); }
  void open();
  /// Returns once the count is no longer `seen`.
  void wait(unsigned seen);

 private:
  std::atomic<unsigned> openings_ = 0;
  std::atomic<int> sleepers_ = 0;
};

/// Threads meet here many times a millisecond, with no system call if the wait is short.
class Barrier {
 public:
  void wait(int threads);

 private:
  alignas(64) std::atomic<int> arrived_ = 0;
  Gate gate_;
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

/// Runs `work` on up to `threads` threads, of which the caller is the first, each flushing
/// denormals to zero until it returns.
/// Rethrows the exception of the lowest worker that threw; work that waits at a barrier must not.
void in_parallel(int threads, const std::function<void(Worker)>& work);

/// Calls `work(first, last)` for one contiguous band of [0, items) on each thread.
void for_each_band(int threads, int items, const std::function<void(int, int)>& work);

/// For items of uneven cost: a thread that is free takes the next. A single thread is the caller's,
/// and may be part of another parallel region.
inline void for_each_in_turn(int threads, int items, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  const auto take_turns = [&](Worker /*worker*/) {
    for (int item = next++; item < items; item = next++) work(item);
  };
  threads == 1 ? take_turns({}) : in_parallel(threads, take_turns);
}

}  // namespace wakeline::exec
