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

/// The lanes of `a` and `b` in turn, from lane `First` of each.
template <int First, class Real, int... Lane>
WAKELINE_INLINE Pack<Real> zip(Pack<Real> a, Pack<Real> b, std::integer_sequence<int, Lane...>) {
  constexpr int lanes = sizeof...(Lane);
  return __builtin_shufflevector(a.data, b.data, (First + Lane / 2 + Lane % 2 * lanes)...);
}

/// Every other lane of `a` and then of `b`, from lane `First`.
template <int First, class Real, int... Lane>
WAKELINE_INLINE Pack<Real> unzip(Pack<Real> a, Pack<Real> b, std::integer_sequence<int, Lane...>) {
  return __builtin_shufflevector(a.data, b.data, (First + 2 * Lane)...);
}

template <int Lanes>
struct Integers {
  // NOLINTNEXTLINE(modernize-use-using): GCC would drop the attribute
  typedef int Type __attribute__((vector_size(Lanes * sizeof(int))));
};

template <class Real>
struct Arithmetic<Pack<Real>> {
  static constexpr int lanes = Pack<Real>::size;
  static constexpr std::make_integer_sequence<int, lanes> each_lane{};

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
  static WAKELINE_INLINE Pack<Real> round_down(Pack<Real> a) { return xsimd::floor(a); }
  static WAKELINE_INLINE Pack<Real> exponential(Pack<Real> a) { return xsimd::exp(a); }

  static WAKELINE_INLINE Pack<Real> lane_numbers() {
    static constexpr Real counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return read(counting);
  }
  static WAKELINE_INLINE Pack<Real> gather(const Real* origin, int pitch, Pack<Real> column,
                                           Pack<Real> row) {
    using Offsets = typename Integers<lanes>::Type;
    const Offsets at = __builtin_convertvector(row.data, Offsets) * pitch +
                       __builtin_convertvector(column.data, Offsets);
#if defined(__AVX512F__)
    if constexpr (sizeof(Real) == 4) {
      return _mm512_i32gather_ps(__m512i(at), origin, 4);
    } else {
      return _mm512_i32gather_pd(__m256i(at), origin, 8);
    }
#elif defined(__AVX2__)
    if constexpr (sizeof(Real) == 4) {
      return _mm256_i32gather_ps(origin, __m256i(at), 4);
    } else {
      return _mm256_i32gather_pd(origin, __m128i(at), 8);
    }
#else
    Real values[lanes];
    for (int lane = 0; lane < lanes; ++lane) values[lane] = origin[at[lane]];
    return read(values);
#endif
  }
  static WAKELINE_INLINE std::array<Pack<Real>, 2> interleaved(Pack<Real> a, Pack<Real> b) {
    return {zip<0>(a, b, each_lane), zip<lanes / 2>(a, b, each_lane)};
  }
  /// Undoes that.
  static WAKELINE_INLINE std::array<Pack<Real>, 2> deinterleaved(Pack<Real> a, Pack<Real> b) {
    return {unzip<0>(a, b, each_lane), unzip<1>(a, b, each_lane)};
  }
  /// `from[place]`, for whole places within two packs. That is much quicker than a gather.
  static WAKELINE_INLINE Pack<Real> pick(const Real* from, Pack<Real> place) {
#if defined(__AVX512F__)
    if constexpr (sizeof(Real) == 4)
      return _mm512_permutex2var_ps(read(from), _mm512_cvttps_epi32(place), read(from + lanes));
#elif defined(__AVX2__)
    if constexpr (sizeof(Real) == 4) {
      const __m256i at = _mm256_cvttps_epi32(place);
      return select(place < Pack<Real>(lanes), _mm256_permutevar8x32_ps(read(from), at),
                    _mm256_permutevar8x32_ps(read(from + lanes), at));
    }
#endif
    return gather(from, 0, place, Pack<Real>(0));
  }
  static WAKELINE_INLINE Pack<Real> pair_sums(Pack<Real> a, Pack<Real> b) {
    return unzip<0>(a, b, each_lane) + unzip<1>(a, b, each_lane);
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

template <class Real>
WAKELINE_INLINE Real sum_of_lanes(const Pack<Real>& pack) {
#if XSIMD_VERSION_MAJOR >= 9
  return xsimd::reduce_add(pack);
#else
  return xsimd::hadd(pack);
#endif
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
