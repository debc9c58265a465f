#pragma once

#include "wakeline/exec/host_memory.hpp"
#include "wakeline/exec/pipeline.hpp"
#include "wakeline/wind/cpu/plane_loops.hpp"
#include "wakeline/wind/cpu/poisson.hpp"

namespace wakeline::wind::cpu {

/// Queues kernels until something needs their results, and then takes each plane through all of
/// them while it is in cache.
template <class Real>
class Launcher final : public exec::HostMemory {
 public:
  using Poisson = cpu::Poisson<Real, Launcher>;
  static constexpr bool shares_host_memory = true;

  Launcher(const Part& part, const exec::Execution& execution)
      : set_(execution.instruction_set), threads_(execution.threads), planes_(part.slab.owned()) {}

  exec::InstructionSet instruction_set() const { return set_; }
  int threads() const { return threads_; }

  exec::MemorySpace& memory() { return *this; }
  void finish() override { pipeline_.run(planes_.first, planes_.count, threads_); }

  void planes(exec::Pipeline::PlaneWork work) { pipeline_.add(0, std::move(work)); }
  void on_all_threads(const std::function<void(exec::Worker)>& work) {
    finish();
    exec::in_parallel(threads_, work);
  }

  template <class Kernel>
  void cells(const Block& block, int reach, const Kernel& kernel) {
    pipeline_.add(reach, [=, loop = loop_of<Kernel>()](int j, int) {
      if (j >= block.low[y] && j < block.high[y]) loop(kernel, block, j, nullptr);
    });
  }

  template <class Kernel>
  void edge(const Block& block, const Kernel& kernel) {
    pipeline_.add_at_edges([=, loop = loop_of<Kernel>()](const exec::Worker& worker) {
      const auto start = [&](int of) {
        return block.low[z] + worker.band_start(of, block.size(z));
      };
      loop(kernel, block.along(z, start(worker.index), start(worker.index + 1)), block.low[y],
           nullptr);
    });
  }

  template <class Kernel>
  void sites(const Block& block, const Kernel& kernel) {
    planes([=](int j, int) { at_each_site(block.layer(y, j), kernel); });
  }

  template <class Kernel>
  void convert(const Block& block, const Kernel& kernel) {
    finish();
    at_each_site(block, kernel);
  }

  template <class Kernel>
  void items(int count, const Kernel& kernel) {
    planes([=](int j, int) {
      const Kernel own = kernel;
      for (int n = 0; n < count; ++n) own(n, j);
    });
  }

  template <class Kernel>
  void each(int count, const Kernel& kernel) {
    if (count == 0) return;
    on_all_threads([&](exec::Worker worker) {
      const Kernel own = kernel;
      const int end = worker.band_start(worker.index + 1, count);
      for (int n = worker.band_start(worker.index, count); n < end; ++n) own(n);
    });
  }

  template <class Kernel>
  RowSums reduce(const Block& block, int reach, const Kernel& kernel) {
    RowSums result(block, Kernel::sums, Kernel::maxima);
    pipeline_.add(reach, [&, loop = loop_of<Kernel>()](int j, int) {
      if (j < block.low[y] || j >= block.high[y]) return;
      loop(kernel, block, j, &result.values[result.place(j, block.low[z])]);
    });
    finish();
    return result;
  }

  void swap(std::vector<exec::Ranks::Swap> swaps) {
    pipeline_.add_at_edges([all = std::move(swaps)](const exec::Worker& worker) {
      if (worker.index == 0) exec::Ranks::swap(all);
    });
  }

 private:
  template <class Kernel>
  auto loop_of() const {
    return exec::dispatch(set_, [](auto set) { return &over_plane<Real, Kernel, set>; });
  }

  template <class Kernel>
  static void at_each_site(const Block& block, const Kernel kernel) {
    block.for_each([&](const Cell3& cell) { kernel(Site<Real>{cell[x], cell[y], cell[z]}); });
  }

  exec::InstructionSet set_;
  int threads_;
  Rows planes_;
  exec::Pipeline pipeline_;
};

}  // namespace wakeline::wind::cpu
