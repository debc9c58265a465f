#pragma once

#include "wakeline/wind/kernels/transport.hpp"

// A nest and its parent each work out the heat that crosses an interface. The parent's cells
// outside it are corrected to the nest's figure, so that no heat is made or lost there.
namespace wakeline::wind {

/// The heat flux through one of the parent's faces on an interface across `Axis`, from `ratio`²
/// faces of this patch. A site has the patch's own j, and counts the parent's cells along x and z.
template <class Real, bool Terrain, bool Upwind, int Axis>
struct MeasureHeatFlux {
  static constexpr bool needs_registers = true;

  Fluxes<Real, Terrain, Upwind> fluxes;
  View<Real> temperature;
  int ratio, face;
  View<double> out;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    if (Axis != y && at.j % ratio != 0) return;
    const Site<Real> first =
        Site<Real>{ratio * at.i, at.j, ratio * at.k}.template moved_to<Axis>(face);
    double sum = 0;
    for (int m = 0; m < ratio; ++m) {
      for (int n = 0; n < ratio; ++n) {
        const Site<Real> own = first.template next < Axis == x     ? y
                               : x > (m).template next < Axis == z ? y
                                                                   : z > (n);
        sum += fluxes.template heat<Axis>(temperature, own);
      }
    }
    const Site<double> coarse{at.i, at.j / ratio, at.k};
    out.set(coarse.moved_to<Axis>(0), sum / (ratio * ratio));
  }
};

/// A site is a cell of the parent, just outside the interface.
template <class Real, bool Terrain>
struct Reflux {
  Metric<Real, Terrain> metric;
  View<double> coarse, fine;
  double step;  ///< the time step over the spacing, with the sign of the way out of the nest
  View<Real> temperature;

  WAKELINE_INLINE void operator()(Site<Real> cell) const {
    const double lacking = *fine.address(cell) - *coarse.address(cell);
    temperature.add(cell, Real(step * lacking) * metric.template over_mass<centers>(cell));
  }
};

}  // namespace wakeline::wind
