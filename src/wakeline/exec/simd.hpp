#pragma once

#include <array>
#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "wakeline/exec/arithmetic.hpp"

// For the translation units that are compiled once for each instruction set.
namespace wakeline::exec {

template <class Real>
using Pack = xsimd::batch<Real>;

template <class Real>
struct Arithmetic<Pack<Real>> {
  static WAKELINE_INLINE Pack<Real> multiply_add(Pack<Real> a, Pack<Real> b, Pack<Real> c) {
#ifdef __AVX512F__  // for which xsimd 8 multiplies and then adds
    if constexpr (sizeof(Real) == 4) {
      return _mm512_fmadd_ps(a, b, c);
    } else {
      return _mm512_fmadd_pd(a, b, c);
    }
#else
    return xsimd::fma(a, b, c);
#endif
  }
  static WAKELINE_INLINE Pack<Real> select(xsimd::batch_bool<Real> condition, Pack<Real> yes,
                                           Pack<Real> no) {
    return xsimd::select(condition, yes, no);
  }
};

template <class Real>
WAKELINE_INLINE Pack<Real> load(const Real* aligned) {
  return Pack<Real>::load_aligned(aligned);
}

/// True in the lanes whose byte is not zero.
template <class Real>
WAKELINE_INLINE auto load_flags(const std::uint8_t* bytes) {
  std::array<Real, Pack<Real>::size> lanes;
  for (std::size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = bytes[lane];
  return Pack<Real>::load_unaligned(lanes.data()) != Pack<Real>(0);
}

template <class Real>
WAKELINE_INLINE auto lanes_of(const Pack<Real>& pack) {
  std::array<Real, Pack<Real>::size> lanes;
  pack.store_unaligned(lanes.data());
  return lanes;
}

/// Starts bringing a line from memory to the outer caches.
WAKELINE_INLINE void prefetch(const void* address) { __builtin_prefetch(address, 0, 2); }

}  // namespace wakeline::exec
