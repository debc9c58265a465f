#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/water/kernels/checkered.hpp"

// The glow is the bloom, blurred at half the resolution. In kernels between the two grids, a site's
// i is a coarse column and its j a fine row.
namespace wakeline::water {

/// Sums `of` each coarse cell's four fine ones, when the row is the first of the two.
template <class Real, class Value, class Function>
WAKELINE_INLINE void sum_into(const View<Real>& coarse, Site<Value> at, const Function& of) {
  if (at.j % 2 == 1) return;
  const auto rows = [&](int i) { return of(Site<Value>{i, at.j}) + of(Site<Value>{i, at.j + 1}); };
  coarse.set(Site<Value>{at.i, at.j / 2},
             exec::Arithmetic<Value>::pair_sums(rows(2 * at.i), rows(2 * at.i + at.lanes)));
}

/// The sites from which `weave` reaches every cell of `fine`.
template <class Real>
Range halves_of(const View<Real>& fine) {
  return {0, 0, (fine.columns + 1) / 2, fine.rows};
}

/// The sites from which `sum_into` fills `coarse`.
template <class Real>
Range row_pairs_of(const View<Real>& coarse) {
  return {0, 0, coarse.columns, 2 * coarse.rows - 1};
}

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
    weave(at, mix(in_row(0), in_row(-1), quarter), mix(in_row(0), in_row(1), quarter),
          [&](Site<Value> cell, const Value& value) { glow.set(cell, value); });
  }
};

}  // namespace wakeline::water
