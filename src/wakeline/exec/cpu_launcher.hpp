#pragma once

#include "wakeline/exec/buffer.hpp"
#include "wakeline/exec/cpu_queue.hpp"
#include "wakeline/exec/instruction_set.hpp"
#include "wakeline/exec/launcher.hpp"
#include "wakeline/exec/plane_loop.hpp"

namespace wakeline::exec {

/// The launcher (see launcher.hpp) for the CPU's threads and SIMD packs. A kernel that takes packs
/// must be listed with WAKELINE_PLANE_LOOP in a source that is compiled for each instruction set.
template <class Real>
class CpuLauncher final : public CpuQueue {
 public:
  static constexpr bool is_cpu = true;

  CpuLauncher(const Range& cells, InstructionSet set, int threads)
      : CpuQueue(cells, threads), set_(set), rows_(std::size_t(cells.rows()) * most_terms) {}

  InstructionSet instruction_set() const { return set_; }

  template <class Kernel>
  void for_each(const Range& range, int reach, const Kernel& kernel) {
    queue(range, reach, loop_of<Kernel>(), bytes_of(kernel));
  }
  template <class Kernel>
  void for_each_at_edges(const Range& range, const Kernel& kernel) {
    queue_at_edges(range, loop_of<Kernel>(), bytes_of(kernel));
  }
  template <class Make>
  void for_each_patch(const Range& /*range*/, int count, const Make& make) {
    for (int n = 0; n < count; ++n) {
      const auto patch = make(n);
      for_each(patch.range, 0, patch.kernel);
    }
  }
  template <class Kernel>
  void for_each_cell(const Range& range, const Kernel& kernel, int reach = 0) {
    queue(range, reach, &cell_by_cell<Kernel>, bytes_of(kernel));
  }
  template <class Kernel>
  void for_each_anywhere(const Range& range, const Kernel& kernel) {
    finish();
    for (int j = range.low[1]; j < range.high[1]; ++j) cell_by_cell<Kernel>(&kernel, range, j, {});
  }
  template <class Kernel>
  void for_each_index(int count, const Kernel& kernel) {
    if (count == 0) return;
    on_all_threads([&](Worker worker) {
      const Kernel own = kernel;
      const int end = worker.band_start(worker.index + 1, count);
      for (int n = worker.band_start(worker.index, count); n < end; ++n) own(n);
    });
  }
  template <class Kernel>
  void once(const Kernel& kernel) {
    finish();
    kernel();
  }

  template <class Kernel>
  void reduce_rows(const Range& range, int reach, const Kernel& kernel, double* rows) {
    queue(range, reach, loop_of<Kernel>(), bytes_of(kernel), rows);
  }
  template <class Kernel>
  // NOLINTNEXTLINE(readability-non-const-parameter): a kernel writes to it
  void reduce(const Range& range, int reach, const Kernel& kernel, double* sums) {
    static_assert(Kernel::sums <= most_terms && Kernel::maxima == 0);
    reduce_rows(range, reach, kernel, rows_.data());
    for_each_anywhere({0, 0, Kernel::sums, 1},
                      AddPartialSums{rows_.data(), range.rows(), Kernel::sums, sums});
  }

  template <class Body>
  void repeat(const int* flag, const Body& body) {
    while (*flag != 0) body();
  }

 private:
  template <class Kernel>
  static std::span<const std::byte> bytes_of(const Kernel& kernel) {
    static_assert(sizeof(Kernel) <= largest_kernel && std::is_trivially_copyable_v<Kernel>);
    return {reinterpret_cast<const std::byte*>(&kernel), sizeof(Kernel)};
  }

  template <class Kernel>
  PlaneLoop loop_of() const {
    return dispatch(set_, [](auto set) { return &plane_loop<Real, Kernel, set>; });
  }

  template <class Kernel>
  static void cell_by_cell(const void* stored, const Range& range, int j, double* /*rows*/) {
    const Kernel kernel = *static_cast<const Kernel*>(stored);
    const Range own = range;
    for (int k = own.low[2]; k < own.high[2]; ++k) {
      for (int i = own.low[0]; i < own.high[0]; ++i) kernel(Site<Real>{i, j, k});
    }
  }

  InstructionSet set_;
  Buffer<double> rows_;
};

}  // namespace wakeline::exec
