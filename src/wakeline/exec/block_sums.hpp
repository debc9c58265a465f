#pragma once

#include <cstdint>
#include <span>

#include "wakeline/exec/fixed_point.hpp"

// Fixed-point sums to which many threads of a GPU add at once. Atomic additions to one address take
// turns, so the terms are first added up within each warp, and then within each block. These are
// integer additions: their order cannot change the result.
namespace wakeline::exec {

/// As `accumulate`. On a GPU, the threads of a warp that add to the same sum make one addition.
WAKELINE_INLINE void reduce_into(Fixed& sum, double term, double scale = fixed_scale) {
  Fixed total = to_fixed(term, scale);
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  // The hardware adds 32 bits across a warp, so the term goes in three parts that cannot overflow.
  constexpr int bits = 22;
  const unsigned lane = (threadIdx.y * blockDim.x + threadIdx.x) % 32;
  const unsigned peers = __match_any_sync(__activemask(), reinterpret_cast<std::uintptr_t>(&sum));
  const auto part = [&](int shift) {
    return Fixed(__reduce_add_sync(peers, unsigned(total >> shift) % (1U << bits))) << shift;
  };
  total = part(0) + part(bits) + part(2 * bits);
  if (__ffs(peers) - 1 != int(lane)) return;
#endif
  add_to(sum, total);
}

/// Launches `kernel(index, 0)` for `items` indices, and for as many more as fill the last block.
template <class Device, class Kernel>
void for_whole_blocks(Device& device, int items, const Kernel& kernel) {
  constexpr int block = 256;  // a multiple of the launcher's
  device.for_each((items + block - 1) / block * block, 1, kernel);
}

/// Calls `add_terms(Fixed* sums)` if `index` < `items`. It gets the block's own zeroed copy of
/// `sums`, if they fit in shared memory, which the block then adds to them once.
///
/// This has barriers: launch by `for_whole_blocks`, and call it from every thread with the same
/// `items` and `sums`. On the host, a block is one thread.
template <class AddTerms>
WAKELINE_INLINE void sum_over_block(int index, int items, std::span<Fixed> sums,
                                    const AddTerms& add_terms) {
  constexpr int capacity = 2048;
#ifdef __CUDA_ARCH__
  __shared__ Fixed partial[capacity];
  const int thread = threadIdx.x, threads = blockDim.x;
  const auto barrier = [] { __syncthreads(); };
#else
  Fixed partial[capacity];
  const int thread = 0, threads = 1;
  const auto barrier = [] {};
#endif
  if (index - thread >= items) return;  // the whole block does
  const int copied = sums.size() <= capacity ? static_cast<int>(sums.size()) : 0;
  for (int i = thread; i < copied; i += threads) partial[i] = 0;
  barrier();
  if (index < items) add_terms(copied > 0 ? partial : sums.data());
  barrier();
  for (int i = thread; i < copied; i += threads) {
    if (partial[i] != 0) add_to(sums[i], partial[i]);
  }
}

}  // namespace wakeline::exec
