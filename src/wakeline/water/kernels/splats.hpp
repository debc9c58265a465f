#pragma once

#include "wakeline/water/kernels/flow.hpp"

namespace wakeline::water {

template <class Real>
struct Gaussian {
  Pair<Real> center, along, across;

  static Gaussian of(const Bump& bump) {
    return {pair_of<Real>(bump.center), pair_of<Real>(bump.axis / bump.length),
            pair_of<Real>(perpendicular(bump.axis) / bump.width)};
  }

  template <class Value>
  WAKELINE_INLINE Value operator()(const Pair<Value>& place) const {
    constexpr float end = Bump::reach * Bump::reach,
                    at_end = 1.25e-4F;  // just over its value there
    const Pair<Value> offset{place[x] - center[x], place[y] - center[y]};
    const Pair<Value> scaled{inner(offset, along), inner(offset, across)};
    const Value square = inner(scaled, scaled);
    if (!any(square < Value(end))) return Value(0);
    // The 16th power of a short series is good to 1e-5, at a third of the cost of exp.
    const Value t = smaller(square, Value(end)) * -0.0625F, one(1);
    Value weight = exec::multiply_add(t, Value(1.0F / 24), Value(1.0F / 6));
    weight = exec::multiply_add(
        exec::multiply_add(exec::multiply_add(weight, t, Value(0.5F)), t, one), t, one);
    unroll<4>([&](auto) { weight = weight * weight; });
    return larger(weight - at_end, Value(0));
  }
};

/// Drags the water toward a pointer's velocity, never past it, and leaves
/// dye and bloom. It does not reach behind a solid.
template <class Real>
struct Splat {
  static constexpr bool needs_registers = true;

  Flow<Real> flow;
  View<Real> dye, bloom;
  std::array<Gaussian<Real>, batch_size> points;
  int count;
  Pair<Real> velocity;
  Real grip, dye_gain, bloom_gain, max_force;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Pair<Value> place = center_of(at);
    const Value here = weight(place);
    if (!any(here > Value(0))) return;
    const Pair<Real>& head = points[count - 1].center;
    const auto seen = flow.solids.sees(at, Pair<Value>{head[x] - place[x], head[y] - place[y]}) &&
                      flow.solids.is_water(at) && here > Value(0);
    drag<x>(at, where(seen, weight(face_of<x>(at))));
    drag<y>(at, where(seen, weight(face_of<y>(at))));
    const Value share = where(seen, here);
    dye.set(at, mix(dye[at], Value(1), saturated(share * dye_gain)));
    bloom.set(at, mix(bloom[at], Value(1), saturated(share * bloom_gain)));
  }

  template <class Value>
  WAKELINE_INLINE Value weight(const Pair<Value>& place) const {
    Value sum(0);
    for (int n = 0; n < count; ++n) sum = sum + points[n](place);
    return sum;
  }

  /// Relaxes the velocity by the trapezoidal rule, allowing for the projection, which will take
  /// back about half of the change.
  template <int Axis, class Value>
  WAKELINE_INLINE void drag(Site<Value> face, const Value& share) const {
    const Value rate = share * grip, taken = saturated(rate / (1.0F + rate * 0.25F));
    const Value pull = (velocity[Axis] - flow.faces[Axis][face]) * taken;
    flow.template push<Axis>(face, within(pull, -max_force, max_force));
  }
};

}  // namespace wakeline::water
