#pragma once

#include "wakeline/wind/kernels/metric.hpp"

namespace wakeline::wind {

/// Gives back what transport does with the excess e(z) of a stated wind over the one that sustains
/// its turbulence: it adds e ∂u/∂x + w ∂e/∂z. The eddies are then carried and strained as in that
/// one. A wind that does not change along x feels nothing.
template <class Real, bool Terrain>
struct UndoExcessWind {
  Metric<Real, Terrain> metric;
  const Real* excess;  ///< by level, with one more at each end
  Real step;           ///< the duration over the spacing
  Velocity<Real> now, next;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Real own = excess[at.k], below = excess[at.k - 1], above = excess[at.k + 1];
    const Value lift = (own - below) * rising(at) + (above - own) * rising(at.template next<z>());
    next.components[x].add(
        at, step * (own * slope<x>(at) + Real(0.5) * lift * metric.template over_mass<x>(at)));
    next.components[y].add(at, step * own * slope<y>(at));
    next.components[z].add(at, step * Real(0.5) * (own + below) * slope<z>(at));
  }

  template <int C, class Value>
  WAKELINE_INLINE Value slope(Site<Value> at) const {
    return Real(0.5) * (now.template get<C>(at.template next<x>()) -
                        now.template get<C>(at.template back<x>()));
  }
  /// The mass flux through the bottom of the control volume of u.
  template <class Value>
  WAKELINE_INLINE Value rising(Site<Value> at) const {
    return Real(0.5) * (metric.template mass_flux<z>(now, at) +
                        metric.template mass_flux<z>(now, at.template back<x>()));
  }
};

}  // namespace wakeline::wind
