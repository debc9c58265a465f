#pragma once

#include <cstdint>

#include "wakeline/core/portable.hpp"

namespace wakeline::exec {

/// A sum in units of 2^-48, up to ±32768. Integer addition is associative, so the order in which
/// threads add their terms leaves no trace. It is unsigned so that partial sums may wrap.
using Fixed = std::uint64_t;

inline constexpr double fixed_scale = 0x1p48;
/// For sums that must close a balance in double. They reach ±2048.
inline constexpr double fine_scale = 0x1p52;

/// Terms are small. Those of a diverging run, NaN included, are clipped to ±4.
WAKELINE_INLINE Fixed to_fixed(double term, double scale = fixed_scale) {
  const double capped = term < 4 ? term : 4;
  return static_cast<Fixed>(static_cast<std::int64_t>((capped > -4 ? capped : -4) * scale));
}

WAKELINE_INLINE double from_fixed(Fixed sum, double scale = fixed_scale) {
  return static_cast<double>(static_cast<std::int64_t>(sum)) / scale;
}

/// Returns the sum as it was. On the CPU each thread has its own sums; a GPU's threads share them.
WAKELINE_INLINE Fixed add_to(Fixed& sum, Fixed term) {
#ifdef __CUDA_ARCH__
  return atomicAdd(reinterpret_cast<unsigned long long*>(&sum), term);
#else
  return (sum += term) - term;
#endif
}

WAKELINE_INLINE void accumulate(Fixed& sum, double term, double scale = fixed_scale) {
  add_to(sum, to_fixed(term, scale));
}

}  // namespace wakeline::exec
