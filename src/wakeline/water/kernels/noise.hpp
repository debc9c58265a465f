#pragma once

#include "wakeline/water/kernels/view.hpp"
#include "wakeline/water/scheme.hpp"

namespace wakeline::water {

/// Noise that drifts with the water. It hashes whole numbers by cubing them modulo a prime, which a
/// float does exactly, so it needs neither tables nor integer lanes.
template <class Real>
struct Noise {
  static constexpr float prime = NoiseFrame::period;

  Pair<Real> along, across, origin;

  static Noise in(const NoiseFrame& frame) {
    return {pair_of<Real>(frame.along), pair_of<Real>(frame.across), pair_of<Real>(frame.origin)};
  }

  template <class Value>
  static WAKELINE_INLINE Value reduced(const Value& n) {
    return exec::multiply_add(round_down((n + 0.5F) * (1 / prime)), Value(-prime), n);
  }
  template <class Value>
  static WAKELINE_INLINE Value scrambled(const Value& n) {
    return reduced(reduced(n * n) * n);
  }

  /// The square of the noise's lattice that holds a point, and how far across it the point is.
  template <class Value>
  struct Square {
    Pair<Value> corner, share;

    /// From 0 to 1, at the corner that is `right` and `up` from the first.
    WAKELINE_INLINE Value hash(int right, int up) const {
      return scrambled(scrambled(corner[x] + float(right)) + corner[y] + float(up)) * (1 / prime);
    }
  };

  template <class Value>
  WAKELINE_INLINE Square<Value> square(const Pair<Value>& place) const {
    const Value s = inner(place, along) + origin[x], t = inner(place, across) + origin[y];
    return {{reduced(round_down(s)), reduced(round_down(t))},
            {s - round_down(s), t - round_down(t)}};
  }

  /// Smooth, from 0 to 1.
  template <class Value>
  WAKELINE_INLINE Value operator()(const Pair<Value>& place) const {
    const Square<Value> in = square(place);
    const auto eased = [](const Value& t) { return t * t * (3.0F - t * 2.0F); };
    const Value s = eased(in.share[x]);
    return mix(mix(in.hash(0, 0), in.hash(1, 0), s), mix(in.hash(0, 1), in.hash(1, 1), s),
               eased(in.share[y]));
  }

  /// One soft dot in each square. Most are too faint to see, and the brightest reach 1.
  template <class Value>
  WAKELINE_INLINE Value dots(const Pair<Value>& place) const {
    constexpr float radius = 0.12F;
    const Square<Value> in = square(place);
    const auto off = [&](int axis) {
      return (in.share[axis] - radius - in.hash(0, 101 * axis) * (1 - 2 * radius)) * (1 / radius);
    };
    const Pair<Value> offset{off(x), off(y)};
    const Value size = in.hash(0, 307), cube = size * size * size;
    return cube * cube * cube * cube * saturated(1.0F - inner(offset, offset));
  }
};

}  // namespace wakeline::water
