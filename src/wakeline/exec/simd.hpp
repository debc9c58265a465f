#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "wakeline/core/unroll.hpp"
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
  static WAKELINE_INLINE Pack<Real> magnitude(Pack<Real> a) { return xsimd::abs(a); }
  static WAKELINE_INLINE Pack<Real> square_root(Pack<Real> a) { return xsimd::sqrt(a); }
  static WAKELINE_INLINE Pack<Real> read(const Real* from) {
    return Pack<Real>::load_unaligned(from);
  }
  static WAKELINE_INLINE void write(Real* to, Pack<Real> a) { a.store_unaligned(to); }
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

/// The lanes of `a` and `b` in turn, from lane `First` of each.
template <int First, class Real, int... Lane>
WAKELINE_INLINE Pack<Real> zip(Pack<Real> a, Pack<Real> b, std::integer_sequence<int, Lane...>) {
  constexpr int lanes = sizeof...(Lane);
  return __builtin_shufflevector(a.data, b.data, (First + Lane / 2 + Lane % 2 * lanes)...);
}

template <class Real>
using Square = std::array<Pack<Real>, Pack<Real>::size>;

/// Lane i of pack j becomes lane j of pack i.
template <class Real, int Rounds = Pack<Real>::size / 2>
WAKELINE_INLINE Square<Real> transposed(const Square<Real>& rows) {
  constexpr int half = Pack<Real>::size / 2;
  constexpr std::make_integer_sequence<int, 2 * half> lanes;
  Square<Real> zipped;
  unroll<half>([&](auto i) {
    zipped[2 * i] = zip<0>(rows[i], rows[i + half], lanes);
    zipped[2 * i + 1] = zip<half>(rows[i], rows[i + half], lanes);
  });
  if constexpr (Rounds > 1) return transposed<Real, Rounds / 2>(zipped);
  return zipped;
}

/// Starts bringing a line from memory to the outer caches.
WAKELINE_INLINE void prefetch(const void* address) { __builtin_prefetch(address, 0, 2); }

}  // namespace wakeline::exec
