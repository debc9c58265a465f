#pragma once

#include "wakeline/wind/kernels/view.hpp"

namespace wakeline::wind {

/// Where the flow leaves a nest, centred differences turn what the parent cannot carry into waves
/// two cells long, which run upwind. This damps them as upwinding of third order would:
///
///     df/dt = -d2(c d2 f) / (12 h)
///
/// d2 is the second difference along `Axis`, and c the outward speed times a weight.
template <class Real, int Axis>
struct DampOutflow {
  /// By index along the axis, from -1 on. They have the outward sign, and take in 1 / (12 h).
  const Real* weights;
  Real duration;
  Velocity<Real> now, next;
  View<Real> temperature, next_temperature;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const std::array rates{rate(at.template back<Axis>()), rate(at),
                           rate(at.template next<Axis>())};
    unroll<3>([&](auto c) { damp(now.components[c], next.components[c], rates, at); });
    if (temperature) damp(temperature, next_temperature, rates, at);
  }

  template <class Value>
  WAKELINE_INLINE Value rate(Site<Value> at) const {
    const Real* own = weights + at.template index<Axis>();
    const Value weight = Axis == x ? exec::Arithmetic<Value>::read(own) : Value(*own);
    return duration * weight * now.template get<Axis>(at);
  }

  /// Values beyond the weights may be anything, and so are not merely multiplied by zero.
  template <class Value>
  static WAKELINE_INLINE void damp(const View<Real>& field, const View<Real>& out,
                                   const std::array<Value, 3>& rates, Site<Value> at) {
    std::array<Value, 3> terms;
    unroll<3>([&](auto n) {
      const Site<Value> middle = at.template next<Axis>(n - 1);
      const Value bend = field.template difference<Axis>(middle.template next<Axis>()) -
                         field.template difference<Axis>(middle);
      terms[n] = exec::select(rates[n] > Value(0), rates[n] * bend, Value(0));
    });
    out.add(at, (terms[1] - terms[0]) + (terms[1] - terms[2]));
  }
};

}  // namespace wakeline::wind
