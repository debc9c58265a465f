#pragma once

#include <deque>
#include <random>
#include <vector>

#include "wakeline/exec/device.hpp"
#include "wakeline/exec/fft.hpp"
#include "wakeline/exec/machine.hpp"

namespace wakeline::exec {

/// Runs a GPU's kernels on one host thread, so that a machine without one can test all but the
/// launch. It takes the freedoms that a GPU has: indices come in shuffled order, and work is put
/// off until someone waits for it.
class HostDevice : public Device {
 public:
  std::string kind() const override { return "host"; }
  std::string model() const override { return "the host launcher"; }
  std::string failure() const override { return failure_; }
  double capacity() const override { return memory_limit(); }
  std::string why_no_fft() const override { return {}; }
  /// From now on it behaves as a lost device does.
  void lose(std::string reason) { failure_ = std::move(reason); }

  Memory allocate(std::size_t bytes) override;
  Memory allocate_staging(std::size_t bytes) override { return allocate(bytes); }
  void copy(void* to, const void* from, std::size_t bytes) override;
  void clear(void* memory, std::size_t bytes) override;
  Recording record(const std::function<void()>& queue_work) override;
  Mark mark() override;

  QueuedFft plan_fft(const FftShape& shape, void* data);

  template <class Kernel>
  void for_each(int columns, int rows, const Kernel& kernel) {
    queue_.emplace_back([this, columns, rows, kernel] {
      for (const int index : shuffled(columns * rows)) kernel(index % columns, index / columns);
    });
  }

 private:
  std::vector<int> shuffled(int count);

  std::deque<std::function<void()>> queue_;
  std::size_t done_ = 0;
  std::minstd_rand random_;
  std::string failure_;
};

}  // namespace wakeline::exec
