#pragma once

#include "wakeline/exec/launcher.hpp"
#include "wakeline/exec/plane_loop.hpp"
#include "wakeline/exec/simd.hpp"

// For the translation units that are compiled once for each instruction set.
namespace wakeline::exec {

// Where it is not inlined, as under the sanitizers, the linker would give all sets one's sweep.
inline namespace WAKELINE_INSTRUCTION_SET {

/// How the CPU takes a kernel through one plane. A solver may specialise it.
template <class Real, class Kernel>
struct Sweep {
  static WAKELINE_INLINE void run(const Kernel& kernel, const Range& range, int j) {
    const int first = range.low[0], end = range.high[0];
    for (int k = range.low[2]; k < range.high[2]; ++k) {
      for (int i = first; i < end; i += Pack<Real>::size) kernel(Site<Pack<Real>>{i, j, k});
    }
  }
};

}  // namespace WAKELINE_INSTRUCTION_SET

// NOLINTBEGIN(readability-non-const-parameter): a generic lambda writes the results
template <class Real, class Kernel>
WAKELINE_INLINE void reduce_row(const Kernel& kernel, Site<Pack<Real>> at, int end,
                                double* results) {
  // NOLINTEND(readability-non-const-parameter)
  using Value = Pack<Real>;
  constexpr int count = terms_of<Kernel>;
  std::array<Value, count> totals;
  unroll<count>([&](auto n) { totals[n] = Value(0); });
  for (; at.i < end; at.i += at.lanes) {
    std::array<Value, count> terms = kernel(at);
    if (at.i + at.lanes > end) {
      const auto inside = Arithmetic<Value>::lane_numbers() < Value(Real(end - at.i));
      unroll<count>([&](auto n) { terms[n] = where(inside, terms[n]); });
    }
    add_terms<Kernel>(totals, terms);
  }
  unroll<count>([&](auto n) {
    if constexpr (n < Kernel::sums) {
      results[n] = sum_of_lanes(totals[n]);
    } else {
      Real largest = 0;
      for (const Real value : lanes_of(totals[n])) largest = larger(largest, value);
      results[n] = largest;
    }
  });
}

template <class Real, class Kernel, InstructionSet Set>
__attribute__((flatten)) void plane_loop(
    const void* stored, const Range& range, int j,
    // NOLINTNEXTLINE(readability-non-const-parameter): reductions write to it
    [[maybe_unused]] double* rows) {
  // No store can alias these copies.
  const Kernel kernel = *static_cast<const Kernel*>(stored);
  const Range own = range;
  if constexpr (requires { Kernel::sums; }) {
    rows += std::ptrdiff_t(j - own.low[1]) * (own.high[2] - own.low[2]) * terms_of<Kernel>;
    for (int k = own.low[2]; k < own.high[2]; ++k, rows += terms_of<Kernel>) {
      reduce_row<Real>(kernel, {own.low[0], j, k}, own.high[0], rows);
    }
  } else {
    Sweep<Real, Kernel>::run(kernel, own, j);
  }
}

}  // namespace wakeline::exec

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAKELINE_PLANE_LOOP_IN(Real, Kernel, ...)                                       \
  template void                                                                         \
  wakeline::exec::plane_loop<Real, Kernel<Real __VA_OPT__(, ) __VA_ARGS__>,             \
                             wakeline::exec::InstructionSet::WAKELINE_INSTRUCTION_SET>( \
      const void*, const wakeline::exec::Range&, int, double*)
// NOLINTEND(bugprone-macro-parentheses)

/// Compiles the loops of `Kernel<Real, ...>` in both precisions. Use it outside any namespace.
#define WAKELINE_PLANE_LOOP(...)              \
  WAKELINE_PLANE_LOOP_IN(float, __VA_ARGS__); \
  WAKELINE_PLANE_LOOP_IN(double, __VA_ARGS__)
