#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/water/kernels/levels.hpp"

// The glow is the bloom, blurred at half the resolution.
namespace wakeline::water {

template <class Real>
struct HalveBloom {
  View<Real> bloom, half;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    sum_into(half, at, [&](Site<Value> cell) { return bloom[cell] * 0.25F; });
  }
};

/// A Gaussian of thirteen taps along one axis.
template <class Real>
struct Blur {
  static constexpr int side_taps = 6;

  View<Real> from, to;
  Cell2 stride;
  std::array<Real, side_taps + 1> weights;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    Value sum = from[at] * weights[0];
    unroll<side_taps>([&](auto n) {
      const int i = (n + 1) * stride[x], j = (n + 1) * stride[y];
      sum = sum + (from.or_zero(at.moved(i, j)) + from.or_zero(at.moved(-i, -j))) * weights[n + 1];
    });
    to.set(at, sum);
  }
};

/// Bilinear.
template <class Real>
struct EnlargeGlow {
  View<Real> half, glow;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Value quarter(0.25F);
    const auto in_row = [&](int i) {
      const Site<Value> cell{at.i + i, at.j / 2};
      return mix(half[cell], half[cell.moved(0, at.j % 2 == 0 ? -1 : 1)], quarter);
    };
    split(at, mix(in_row(0), in_row(-1), quarter), mix(in_row(0), in_row(1), quarter),
          [&](Site<Value> cell, const Value& value) { glow.set(cell, value); });
  }
};

}  // namespace wakeline::water
