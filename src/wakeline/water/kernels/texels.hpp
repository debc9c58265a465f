#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/exec/texels.hpp"
#include "wakeline/water/kernels/view.hpp"

// What the picture's kernels share. They work in float, whatever the water's precision.
namespace wakeline::water {

using exec::Texels;

using Plane = View<float>;
/// Red, green and blue, from 0 to 255.
template <class Value>
using Rgb = std::array<Value, 3>;

/// Unlike View::set, it writes in a plane's margin too.
template <class Value>
WAKELINE_INLINE void put(const Plane& plane, Site<Value> at, const Value& value) {
  exec::Arithmetic<Value>::write(plane.address(at.i, at.j), value);
}

/// For a plane that is mostly 0 and never negative, where reading costs less than writing.
template <class Value>
WAKELINE_INLINE void put_sparse(const Plane& plane, Site<Value> at, const Value& value) {
  if (any(plane[at] + value > Value(0))) put(plane, at, value);
}

/// For a kernel that will come to the site after a row or more. These kernels follow more streams
/// than a CPU's own prefetcher does.
template <class Value, class... Planes>
WAKELINE_INLINE void prefetch(Site<Value> at, const Planes&... planes) {
  (Texels<Value>::prefetch(planes.address(at.i, at.j)), ...);
}

/// a b + c, of which the last two may be plain numbers.
template <class Value, class Factor, class Term>
WAKELINE_INLINE Value fused(const Value& a, const Factor& b, const Term& c) {
  return exec::multiply_add(a, Value(b), Value(c));
}

template <class Value>
WAKELINE_INLINE Value limited(const Value& a, float low, float high) {
  return Texels<Value>::at_most(Texels<Value>::at_least(a, Value(low)), Value(high));
}

/// a b + c, kept from 0 to 1.
template <class Value>
WAKELINE_INLINE Value ramp(const Value& a, float b, float c) {
  return limited(fused(a, b, c), 0, 1);
}

template <class Value>
WAKELINE_INLINE Value eased(const Value& t) {
  return t * t * fused(t, -2.0F, 3.0F);
}

/// These two are good to 1e-5 or so, in a third of the usual time. Nothing may overflow or vanish.
template <class Value>
WAKELINE_INLINE Value power_of_two(const Value& a) {
  const Value whole = round_down(a), t = a - whole;
  const Value rest =
      fused(fused(fused(fused(t, 0.0136895F, 0.0517661F), t, 0.2415396F), t, 0.6930049F), t, 1.0F);
  return Texels<Value>::of_bits(Texels<Value>::bits(rest) +
                                Texels<Value>::whole(whole) * (1 << 23));
}

template <class Value>
WAKELINE_INLINE Value binary_logarithm(const Value& a) {
  const auto bits = Texels<Value>::bits(a);
  const Value t = Texels<Value>::of_bits((bits & 0x007fffff) | 0x3f800000) - 1.0F;
  return fused(fused(fused(fused(fused(t, 0.0442438F, -0.1912626F), t, 0.4135551F), t, -0.7083722F),
                     t, 1.4418359F),
               t, Texels<Value>::real((bits >> 23) - 127));
}

/// Pixels of 0xAARRGGBB, with y up.
struct Pixels {
  std::uint32_t* origin;
  int pitch, columns;

  WAKELINE_INLINE std::uint32_t* address(int i, int j) const {
    return origin + std::ptrdiff_t(j) * pitch + i;
  }
  template <class Value>
  WAKELINE_INLINE auto words(Site<Value> at) const {
    return Texels<Value>::read(address(at.i, at.j), columns - at.i);
  }
  template <class Value, class Words>
  static WAKELINE_INLINE Value byte(const Words& words, int index) {
    return Texels<Value>::real((words >> (8 * index)) & 0xff);
  }
  template <class Value, class Words>
  static WAKELINE_INLINE Rgb<Value> color(const Words& words) {
    return {byte<Value>(words, 2), byte<Value>(words, 1), byte<Value>(words, 0)};
  }

  /// From the highest byte to the lowest. Each is rounded down, and may not be negative.
  template <class Value, std::size_t Count>
  WAKELINE_INLINE void set(Site<Value> at, const std::array<Value, Count>& bytes) const {
    typename Texels<Value>::Words words{};
    unroll<Count>([&](auto n) {
      words = words << 8 | Texels<Value>::whole(Texels<Value>::at_most(bytes[n], Value(255)));
    });
    Texels<Value>::write(address(at.i, at.j), words, columns - at.i);
  }
};

}  // namespace wakeline::water
