#pragma once

#include "wakeline/wind/kernels/metric.hpp"

namespace wakeline::wind {

/// A face's value from the three on either side: a centred part, and one that the flow's direction
/// signs.
template <class Real>
struct Interpolation {
  std::array<Real, 3> even, odd;
};

/// One stage of a low-storage Runge-Kutta step, whose history is the change in the stage before:
///
///     next = now + step × tendency + memory × (now - before)
template <class Real>
struct Stage {
  Real step;  ///< over the spacing
  Real memory;

  template <class Value>
  WAKELINE_INLINE Value next(Value now, Value before, Value tendency) const {
    return now + (step * tendency + memory * (now - before));
  }
};

/// The fluxes through the low sides of control volumes. Stresses act along the mesh's lines.
template <class Real, bool Terrain, bool Upwind>
struct Fluxes {
  Metric<Real, Terrain> metric;
  Interpolation<Real> weights;
  Velocity<Real> velocity;
  View<Real> viscosity;    ///< molecular plus eddy, over the spacing
  View<Real> diffusivity;  ///< likewise of heat, once it is multiplied by `over_prandtl`
  Real over_prandtl;
  View<Real> drift;  ///< as streak_drift() gives it, if it does

  template <int Axis, class Value>
  WAKELINE_INLINE Value advected(const View<Real>& field, Value carrier, Site<Value> at) const {
    if constexpr (Upwind) {
      Value even{}, odd{};
      unroll<3>([&](auto n) {
        const Value ahead = field[at.template next<Axis>(n)];
        const Value behind = field[at.template next<Axis>(-1 - n)];
        const Value a(weights.even[n]), b(weights.odd[n]);
        even = n == 0 ? a * (ahead + behind) : exec::multiply_add(a, ahead + behind, even);
        odd = n == 0 ? b * (ahead - behind) : exec::multiply_add(b, ahead - behind, odd);
      });
      return carrier * even - exec::magnitude(carrier) * odd;
    } else {
      return carrier * field.template mean<Axis>(at);
    }
  }

  /// The mass flux that carries a quantity on `Grid`, from the flow's own.
  template <int Grid, int Axis, class Value>
  WAKELINE_INLINE Value with_drift(Value own, Site<Value> at) const {
    if constexpr (Axis == y && !Terrain) {
      if (drift) return own + metric.template side<Grid, y>(at) * drift[at];
    }
    return own;
  }

  /// The mass flux that carries component C along `Axis`. As the mean of two cells' fluxes, it
  /// conserves mass on the staggered grids too, and so centred advection conserves energy.
  template <int C, int Axis, class Value>
  WAKELINE_INLINE Value carrier(Site<Value> at) const {
    if constexpr (Terrain || C == z) {
      return Real(0.5) * (metric.template mass_flux<Axis>(velocity, at) +
                          metric.template mass_flux<Axis>(velocity, at.template back<C>()));
    } else {
      return metric.template side<C, Axis>(at) * velocity.components[Axis].template mean<C>(at);
    }
  }

  template <int C, int Axis, class Value>
  WAKELINE_INLINE Value derivative(Site<Value> at) const {
    return metric.template per_length<C, Axis>(velocity.components[C].template difference<Axis>(at),
                                               at);
  }

  /// 2 nu S_ab, on a cell's edge or, if A = B, at a centre.
  template <int A, int B, class Value>
  WAKELINE_INLINE Value stress(Site<Value> at) const {
    if constexpr (A == B) {
      return Real(2) * viscosity[at.template back<A>()] * derivative<A, A>(at);
    } else if constexpr (A > B) {
      return stress<B, A>(at);
    } else {
      const Value twice_nu =
          viscosity.template mean<A>(at) + viscosity.template mean<A>(at.template back<B>());
      return Real(0.5) * twice_nu * (derivative<A, B>(at) + derivative<B, A>(at));
    }
  }

  template <int C, int Axis, class Value>
  WAKELINE_INLINE Value momentum(Site<Value> at) const {
    return advected<Axis>(velocity.components[C], with_drift<C, Axis>(carrier<C, Axis>(at), at),
                          at) -
           metric.template side<C, Axis>(at) * stress<C, Axis>(at);
  }

  template <int Axis, class Value>
  WAKELINE_INLINE Value heat(const View<Real>& temperature, Site<Value> at) const {
    const Value gradient =
        metric.template per_length<centers, Axis>(temperature.template difference<Axis>(at), at);
    const Value mass = with_drift<centers, Axis>(metric.template mass_flux<Axis>(velocity, at), at);
    return advected<Axis>(temperature, mass, at) -
           metric.template side<centers, Axis>(at) * over_prandtl *
               diffusivity.template mean<Axis>(at) * gradient;
  }
};

/// A transport kernel has `quantities`. For each it can give the `flux`, the `advanced` value, and
/// the `result` to hold that. This is one site's update, which stores last so that the quantities
/// share their loads. The CPU's loops give the same bits, but share fluxes among sites.
template <class Transport, class Value>
WAKELINE_INLINE void transport(const Transport& kernel, Site<Value> at) {
  std::array<Value, Transport::quantities> values;
  unroll<Transport::quantities>([&](auto c) {
    constexpr int quantity = c;
    std::array<Value, 3> inflow{};
    unroll<3>([&](auto axis) {
#ifdef __CUDA_ARCH__  // in double, both faces at once would take more registers than there are
#pragma unroll(sizeof(Value) == 8 ? 1 : 2)
#endif
      for (int face = 0; face < 2; ++face) {
        const Value flux = kernel.template flux<quantity, axis>(at.template next<axis>(face));
        inflow[axis] = face == 0 ? flux : inflow[axis] - flux;
      }
    });
    values[c] = kernel.template advanced<quantity>(at, inflow[x] + inflow[y] + inflow[z]);
  });
  unroll<Transport::quantities>([&](auto c) { kernel.result(c).set(at, values[c]); });
}

/// du/dt = -div(rho u u - 2 rho nu S) / rho. `next` may be `before`.
template <class Real, bool Terrain, bool Upwind>
struct TransportMomentum {
  static constexpr int quantities = 3;

  Fluxes<Real, Terrain, Upwind> fluxes;
  Stage<Real> stage;
  Velocity<Real> before, next;

  template <int C, int Axis, class Value>
  WAKELINE_INLINE Value flux(Site<Value> at) const {
    return fluxes.template momentum<C, Axis>(at);
  }
  template <int C, class Value>
  WAKELINE_INLINE Value advanced(Site<Value> at, Value inflow) const {
    const Value tendency = inflow * fluxes.metric.template over_mass<C>(at);
    return stage.next(fluxes.velocity.template get<C>(at), before.template get<C>(at), tendency);
  }
  WAKELINE_INLINE const View<Real>& result(int c) const { return next.components[c]; }
  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    transport(*this, at);
  }
};

/// The same for potential temperature.
template <class Real, bool Terrain, bool Upwind>
struct TransportHeat {
  static constexpr int quantities = 1;

  Fluxes<Real, Terrain, Upwind> fluxes;
  Stage<Real> stage;
  View<Real> now, before, next;

  template <int, int Axis, class Value>
  WAKELINE_INLINE Value flux(Site<Value> at) const {
    return fluxes.template heat<Axis>(now, at);
  }
  template <int, class Value>
  WAKELINE_INLINE Value advanced(Site<Value> at, Value inflow) const {
    const Value tendency = inflow * fluxes.metric.template over_mass<centers>(at);
    return stage.next(now[at], before[at], tendency);
  }
  WAKELINE_INLINE const View<Real>& result(int /*quantity*/) const { return next; }
  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    transport(*this, at);
  }
};

}  // namespace wakeline::wind
