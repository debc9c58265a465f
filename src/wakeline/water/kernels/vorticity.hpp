#pragma once

#include "wakeline/water/kernels/flow.hpp"

namespace wakeline::water {

/// By centred differences. Beside a solid, the water's slip against the carrier adds to it.
template <class Real>
struct Curl {
  Flow<Real> flow;
  View<Real> curl;
  Real shedding, rim_sharpness;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const auto part = [&](int axis) {
      return gradient(at, [&](Site<Value> cell) { return flow.at_center(cell)[axis]; })[1 - axis];
    };
    Value spin = part(y) - part(x);
    const Value rim = flow.solids.rim(at, rim_sharpness);
    if (any(rim > Value(0))) {
      const Pair<Value> slip = flow.at_center(at), out = flow.solids.normal(at);
      spin = spin + rim * (slip[x] * out[y] - slip[y] * out[x]) * (shedding * rim_sharpness);
    }
    curl.set(at, where(flow.solids.is_water(at), spin));
  }
};

/// The force ε h (N × ω), with N the direction in which |ω| grows (Fedkiw, Stam & Jensen 2001).
template <class Real>
struct ConfineVorticity {
  Flow<Real> flow;
  View<Real> curl;
  Real strength;
  Real least_slope;  ///< N shrinks below it, so that rounding does not grow into eddies
  Real weak_spin;    ///< so does the force, or eddies would feed on it and still water never calm

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> face) const {
    flow.template push<x>(face, force<x>(face));
    flow.template push<y>(face, -force<y>(face));
  }

  template <int Axis, class Value>
  WAKELINE_INLINE Value force(Site<Value> face) const {
    const Pair<Value> slope =
        gradient_at_face<Axis>(face, [&](Site<Value> cell) { return magnitude(curl[cell]); });
    const Value spin = curl.template at_face<Axis>(face), square = spin * spin;
    return slope[1 - Axis] * spin * square * strength /
           ((length_of(slope) + least_slope) * (square + weak_spin * weak_spin) + 1e-30F);
  }
};

}  // namespace wakeline::water
