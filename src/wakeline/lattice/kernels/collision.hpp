#pragma once

#include <variant>

#include "wakeline/lattice/kernels/central_moments.hpp"
#include "wakeline/lattice/kernels/cumulants.hpp"
#include "wakeline/lattice/kernels/trt.hpp"

namespace wakeline::lattice {

/// Central moments on D2Q9 and plain cumulants on D3Q27 stand for each other.
enum class Collision { trt, bgk, central_moment, cumulant, parametrised_cumulant };

/// Whether it damps the moments above the stresses, and so is stable at a low viscosity.
constexpr bool is_central(Collision collision) { return collision >= Collision::central_moment; }

/// Above this the parametrised rates near a pole, and the plain form takes over.
inline constexpr double max_parametrised_time = 0.55;

/// How a model's cells collide.
struct Relaxation {
  Collision collision;
  double time, smagorinsky;  ///< tau, and Smagorinsky's constant

  /// Of TRT or BGK. This product puts a bounce-back wall exactly halfway in channel flow, at any
  /// viscosity.
  constexpr double odd_time() const {
    constexpr double magic = 3.0 / 16;
    return collision == Collision::bgk ? time : 0.5 + magic / (time - 0.5);
  }
};

template <class Stencil, class Real>
using AnyCollision = std::conditional_t<
    Stencil::dimensions == 2, std::variant<Trt<D2Q9, Real>, CentralMoments<Real>>,
    std::variant<Trt<D3Q27, Real>, Cumulants<Real, false>, Cumulants<Real, true>>>;

template <class Stencil, class Real>
AnyCollision<Stencil, Real> make_collision(const Relaxation& relaxation) {
  const double tau = relaxation.time;
  if constexpr (Stencil::dimensions == 3) {
    if (relaxation.collision == Collision::parametrised_cumulant && tau <= max_parametrised_time)
      return Cumulants<Real, true>(tau, 0);
  }
  using Central = std::variant_alternative_t<1, AnyCollision<Stencil, Real>>;
  if (is_central(relaxation.collision)) return Central(tau, relaxation.smagorinsky);
  return Trt<Stencil, Real>({tau, relaxation.odd_time()});
}

}  // namespace wakeline::lattice
