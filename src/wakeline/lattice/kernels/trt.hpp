#pragma once

#include <cmath>
#include <limits>

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/moments.hpp"

namespace wakeline::lattice {

/// Relaxation times of the parts of the populations that are even and odd in the direction.
struct RelaxationTimes {
  double even, odd;
};

/// Two-relaxation-time collision (Ginzburg, Verhaeghe & d'Humières 2008) toward
///
///     f_eq = w rho [1 + 3 c·u + 4.5 (c·u)² - 1.5 u²].
///
/// BGK is the case of equal times. It comes in two halves, `prepare` and `relax`, so that a caller
/// can overlap the latency of one cell's division with the arithmetic of the cell before.
template <class Stencil, class Real>
class Trt {
 public:
  explicit Trt(RelaxationTimes tau)
      : even_gain_(rounded(1 / (inverse_weight * tau.even))),
        odd_gain_(rounded(1 / (inverse_weight / 3 * tau.odd))),
        quadratic_gain_(Real(-1.5) * even_gain_),
        rest_kept_(1 - Real(inverse_weight) * even_gain_),
        even_kept_(rest_kept_ / 2),
        odd_kept_((1 - Real(inverse_weight / 3) * odd_gain_) / 2),
        even_lead_(static_cast<Real>(2 * tau.even - 1)),
        odd_lead_(static_cast<Real>(tau.odd - 0.5)) {}

  template <class Value>
  struct Prepared : Moments<Stencil, Value> {
    Value quadratic;  ///< quadratic_gain / rho
  };

  template <class Value>
  WAKELINE_INLINE Prepared<Value> prepare(const Populations<Stencil, Value>& f) const {
    const Moments<Stencil, Value> m = moments(f);
    return {m, Value(quadratic_gain_) / m.density()};
  }

  template <class Value>
  WAKELINE_INLINE Populations<Stencil, Value> relax(const Prepared<Value>& cell) const {
    return relax(cell, cell.momentum, cell.momentum, cell.momentum);
  }

  /// With the source term of Guo, Zheng & Shi (2002), folded into the equilibrium's momenta.
  template <class Value>
  WAKELINE_INLINE Populations<Stencil, Value> relax(const Prepared<Value>& cell,
                                                    const Vector<Value>& acceleration) const {
    const Vector<Value> force{cell.density() * acceleration.x, cell.density() * acceleration.y,
                              cell.density() * acceleration.z};
    const auto with_impulse = [&](const Vector<Value>& momentum, Real steps) {
      return Vector<Value>{exec::multiply_add(Value(steps), force.x, momentum.x),
                           exec::multiply_add(Value(steps), force.y, momentum.y),
                           exec::multiply_add(Value(steps), force.z, momentum.z)};
    };
    const Vector<Value> j = with_impulse(cell.momentum, Real(0.5));
    return relax(cell, j, with_impulse(j, even_lead_), with_impulse(j, odd_lead_));
  }

 private:
  static constexpr double inverse_weight = Stencil::inverse_axis_weight;

  /// The quadratic terms are products of `j` and `j_even`; the linear one is in `j_odd`.
  template <class Value>
  WAKELINE_INLINE Populations<Stencil, Value> relax(const Prepared<Value>& cell,
                                                    const Vector<Value>& j,
                                                    const Vector<Value>& j_even,
                                                    const Vector<Value>& j_odd) const {
    const Value isotropic = exec::multiply_add(cell.quadratic, inner<Stencil>(j, j_even),
                                               Value(even_gain_) * cell.excess_density);
    Populations<Stencil, Value> f;
    f[Stencil::rest] =
        exec::multiply_add(Value(rest_kept_), cell.rest,
                           Value(Real(Stencil::relative_weight(Stencil::rest))) * isotropic);
    unroll<Stencil::pairs>([&](auto pair) {
      constexpr int q = Stencil::forward(pair), back = Stencil::opposite(q);
      constexpr int cx = Stencil::cx(q), cy = Stencil::cy(q), cz = Stencil::cz(q);
      constexpr Real weight = Stencil::relative_weight(q);
      const Value equilibrium = exec::multiply_add(
          Value(-3 * weight) * cell.quadratic, along<cx, cy, cz>(j) * along<cx, cy, cz>(j_even),
          weight == 1 ? isotropic : Value(weight) * isotropic);
      const Value even = exec::multiply_add(Value(even_kept_), cell.sum[pair], equilibrium);
      const Value odd = exec::multiply_add(Value(odd_kept_), cell.difference[pair],
                                           Value(weight * odd_gain_) * along<cx, cy, cz>(j_odd));
      f[q] = even + odd;
      f[back] = even - odd;
    });
    return f;
  }

  /// Rounds so that the coefficients derived from a gain are exact. If what a cell keeps and what
  /// it gains did not add up to exactly one, every step would scale mass and momentum by the
  /// rounding error, which in float rivals the viscous decay of a fine grid's longest waves.
  static Real rounded(double gain) {
    constexpr double quantum = (Stencil::dimensions - 1) * std::numeric_limits<Real>::epsilon();
    return static_cast<Real>(std::round(gain / quantum) * quantum);
  }

  /// A gain is a relaxation rate times a coefficient of f_eq, for a direction along an axis.
  Real even_gain_, odd_gain_, quadratic_gain_;
  Real rest_kept_, even_kept_, odd_kept_;  ///< 1 - 1 / tau, halved for a pair's sum and difference
  Real even_lead_, odd_lead_;  ///< steps of the force that `j_even` and `j_odd` have over `j`
};

}  // namespace wakeline::lattice
