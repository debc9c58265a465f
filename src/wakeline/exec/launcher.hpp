#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/exec/site.hpp"

// A solver writes its step once, as a template on a launcher: CpuLauncher or DeviceLauncher. Either
// is a MemorySpace that queues kernels and copies, with the result of running them in that order.
// A kernel is a trivially copyable functor, which is copied when it is queued.
//
//   for_each(range, reach, kernel)     kernel(site). The CPU takes whole packs, and so may run past
//                                      the end of a row
//   for_each_at_edges(range, kernel)   the same, in one plane that stands for both ends of y
//   for_each_patch(range, count, make) the same for each Patch `make(n)` in turn. The count may
//                                      change from step to step. The kernels' reach must be 0
//   for_each_cell(range, kernel, reach = 0)   a cell at a time, so it keeps to the range
//   for_each_anywhere(range, kernel)   a cell at a time, with any indices. One CPU thread runs it
//   for_each_index(count, kernel)      kernel(n)
//   once(kernel)                       kernel()
//   reduce_rows(range, reach, kernel, rows)   see below
//   reduce(range, reach, kernel, sums)
//   repeat(flag, body)                 queues `body()` while `*flag`, which `once` sets, is not 0
//   exchange(swaps)                    Ranks::swap, on the launcher's memory
//   finish()                           does all that is queued, and waits for it
//   finish_step()                      the same, for work that recurs: a device replays a graph
//
// `reach` is how many planes away a kernel shares data with those queued before it.
//
// A reduction's kernel returns an array of `Kernel::sums` terms to add up, and then
// `Kernel::maxima` terms of which to keep the largest. `reduce_rows` leaves them as [j][k][term],
// and `reduce` as [term], in the launcher's memory. The order of addition is fixed, so the number
// of threads does not change the result.
namespace wakeline::exec {

/// The reach of a kernel that must wait for all earlier ones to end.
inline constexpr int anywhere = -1;

/// Of one reduction.
inline constexpr int most_terms = 16;

template <class Kernel>
struct Patch {
  Range range;
  Kernel kernel;
};

template <class Kernel>
inline constexpr int terms_of = Kernel::sums + Kernel::maxima;

/// Takes one site's terms of a reduction into the totals.
template <class Kernel, class Terms>
WAKELINE_INLINE void add_terms(Terms& totals, const Terms& terms) {
  unroll<terms_of<Kernel>>([&](auto n) {
    totals[n] = n < Kernel::sums ? totals[n] + terms[n] : larger(totals[n], terms[n]);
  });
}

/// term(0) + term(1) + ..., from left to right.
template <class Term>
WAKELINE_INLINE double sum_in_order(int count, const Term& term) {
  double sum = 0;
#ifdef __CUDA_ARCH__
#pragma unroll 8  // so that the loads overlap
#endif
  for (int n = 0; n < count; ++n) sum += term(n);
  return sum;
}

/// Adds up `count` lists of `terms` partial sums. Each site takes one term.
struct AddPartialSums {
  const double* partial;
  int count, terms;
  double* sums;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> term) const {
    sums[term.i] = sum_in_order(count, [&](int n) { return partial[n * terms + term.i]; });
  }
};

}  // namespace wakeline::exec
