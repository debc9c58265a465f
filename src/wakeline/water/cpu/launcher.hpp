#pragma once

#include <new>

#include "wakeline/exec/host_memory.hpp"
#include "wakeline/exec/pipeline.hpp"
#include "wakeline/water/cpu/row_loops.hpp"
#include "wakeline/water/step/fields.hpp"

namespace wakeline::water::cpu {

/// Queues kernels until something needs their results, and then takes each row through all of them
/// while it is in cache. It allocates nothing once it is made.
template <class Real>
class Launcher final : public exec::HostMemory {
 public:
  Launcher(const exec::Execution& execution, Cell2 cells)
      : set_(execution.instruction_set),
        threads_(std::clamp(cells[y] / fewest_rows, 1, execution.threads)),
        slots_(capacity),
        row_sums_(std::size_t(cells[y] + 1) * most_sums) {
    pipeline_.reserve(capacity);
  }

  exec::MemorySpace& memory() { return *this; }

  template <class Kernel>
  void operator()(const Region& region, int reach, const Kernel& kernel) {
    static_assert(sizeof(Launch<Kernel>) <= sizeof(Slot) &&
                  std::is_trivially_destructible_v<Kernel>);
    if (reach == anywhere || used_ == capacity) finish();
    const auto loop = exec::dispatch(set_, [](auto set) { return &over_row<Real, Kernel, set>; });
    const auto* launch = new (&slots_[used_++]) Launch<Kernel>{kernel, region, loop};
    pipeline_.add(reach, [this, launch](int j, int) {
      const Region& own = launch->region;
      if (j < own.bottom || j >= own.top) return;
      launch->loop(launch->kernel, own.left, own.right, j, row_sums_.data() + j * most_sums);
    });
    bottom_ = std::min(bottom_, region.bottom);
    top_ = std::max(top_, region.top);
    work_ += std::int64_t(region.right - region.left) * (region.top - region.bottom);
  }

  /// Row by row and in order, so that the threads leave no trace.
  template <class Kernel>
  std::array<double, Kernel::sums> sum(const Region& region, int reach, const Kernel& kernel) {
    static_assert(Kernel::sums <= most_sums);
    (*this)(region, reach, kernel);
    finish();
    std::array<double, Kernel::sums> totals{};
    for (int j = region.bottom; j < region.top; ++j) {
      for (int n = 0; n < Kernel::sums; ++n) totals[n] += row_sums_[j * most_sums + n];
    }
    return totals;
  }

  void finish() override {
    pipeline_.run(bottom_, top_ - bottom_, work_ < least_shared_work ? 1 : threads_);
    used_ = top_ = 0;
    work_ = 0;
    bottom_ = std::numeric_limits<int>::max();
  }

 private:
  static constexpr int capacity = 48, fewest_rows = 16, least_shared_work = 20'000;

  template <class Kernel>
  struct Launch {
    Kernel kernel;
    Region region;
    void (*loop)(const Kernel&, int, int, int, double*);
  };
  struct alignas(64) Slot {
    std::array<std::byte, 1024> bytes;
  };

  exec::InstructionSet set_;
  int threads_;
  exec::Pipeline pipeline_;
  std::vector<Slot> slots_;
  std::vector<double> row_sums_;
  int used_ = 0, bottom_ = std::numeric_limits<int>::max(), top_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace wakeline::water::cpu
