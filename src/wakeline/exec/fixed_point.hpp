#pragma once

#include <cstdint>

#include "wakeline/core/portable.hpp"

namespace wakeline::exec {

/// A sum in units of 2^-48, up to ±32768. Integer addition is associative, so the order in which
/// threads add their terms leaves no trace. It is unsigned so that partial sums may wrap.
using Fixed = std::uint64_t;

inline constexpr double fixed_scale = 0x1p48;

/// Terms are small. Those of a diverging run, NaN included, are clipped to ±4.
WAKELINE_INLINE Fixed to_fixed(double term) {
  const double capped = term < 4 ? term : 4;
  return static_cast<Fixed>(static_cast<std::int64_t>((capped > -4 ? capped : -4) * fixed_scale));
}

inline double from_fixed(Fixed sum) {
  return static_cast<double>(static_cast<std::int64_t>(sum)) / fixed_scale;
}

/// On the CPU each thread has its own sums; a GPU's threads share them.
WAKELINE_INLINE void add_to(Fixed& sum, Fixed term) {
#ifdef __CUDA_ARCH__
  atomicAdd(reinterpret_cast<unsigned long long*>(&sum), term);
#else
  sum += term;
#endif
}

WAKELINE_INLINE void accumulate(Fixed& sum, double term) { add_to(sum, to_fixed(term)); }

}  // namespace wakeline::exec
