#pragma once

#include <cstdint>

#include "wakeline/core/portable.hpp"
#include "wakeline/core/vector.hpp"
#include "wakeline/lattice/limits.hpp"

namespace wakeline::lattice {

enum class Walls : std::uint8_t { interpolated, quadratic, stair_stepped, central_linear };

/// The post-collision populations G that the wall rules use, for a link from x along c.
struct LinkValues {
  double self, opposite;           ///< G_toward(x) and G_back(x)
  double behind, opposite_behind;  ///< G_toward(x - c) and G_back(x - c)
};

/// The weight of each of them in the population that returns from the wall.
struct LinkWeights : LinkValues {
  double wall_divisor;  ///< the wall's momentum term is -6 w c·u_wall over this
};

/// Linear interpolated bounce-back (Bouzidi, Firdaouss & Lallemand 2001) from a wall `fraction` of
/// the way along the link.
WAKELINE_INLINE LinkWeights bouzidi(double fraction, bool fluid_behind) {
  if (fraction < 0.5 && fluid_behind) return {{2 * fraction, 0, 1 - 2 * fraction, 0}, 1};
  // In a gap, a near wall is taken as a little over halfway. At exactly halfway, the cell's
  // momentum would change sign at every step and never decay.
  const double twice = fraction < 0.5 - limits::surface_tolerance ? 1.1 : 2 * fraction;
  return {{1 / twice, 1 - 1 / twice, 0, 0}, twice};
}

/// Central linear interpolation (Ginzburg, Verhaeghe & d'Humières 2008). With TRT, the wall's place
/// in a slow flow then does not depend on the viscosity.
WAKELINE_INLINE LinkWeights central_linear(double q) {
  const double slope = (1 - 2 * q) / (1 + 2 * q);
  return {{1, -slope, slope, 0}, 0.5 + q};
}

/// The linear rule of Yu, Mei & Shyy (2003) for a wall at `q` along the link, plus a term for the
/// velocity's curvature. That leaves the error of a wall halfway, wherever the wall is. It is
/// stable only if the collision damps the higher moments at once.
WAKELINE_INLINE LinkWeights parabolic(double q, double relaxation_time) {
  const double divisor = 1 + q, linear = q / divisor;
  // Waves along a flat wall grow at low viscosity if this weight is under -0.24, or over 0.8 q.
  const double stable = clamped((0.25 - q * q) / divisor, -0.2, 0.7 * q);
  // It also stirs the grid's shortest waves, which viscosity alone damps. Their drag goes as the
  // weight over the viscosity, and this holds it to about 0.3 %.
  const double curvature = stable * clamped((relaxation_time - 0.5) / 0.025, 0, 1);
  return {{linear - curvature, linear - curvature, 1 - 2 * linear + curvature, curvature}, divisor};
}

WAKELINE_INLINE LinkWeights link_weights(Walls walls, double relaxation_time, double fraction,
                                         bool fluid_behind) {
  if (walls == Walls::central_linear && fluid_behind) return central_linear(fraction);
  return walls == Walls::quadratic && fluid_behind ? parabolic(fraction, relaxation_time)
                                                   : bouzidi(fraction, fluid_behind);
}

}  // namespace wakeline::lattice
