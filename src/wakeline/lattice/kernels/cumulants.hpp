#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/moment_space.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

namespace wakeline::lattice {

/// The cumulant collision on D3Q27 (Geier et al. 2015). The shear stresses relax at the rate
/// omega = 1 / tau, and in the plain form all other cumulants become the Maxwellian's.
///
/// The `Parametrised` form (Geier, Pasquali & Schönherr 2017) relaxes the third order at rates that
/// cancel the leading error of diffusion. Its limiter damps what the grid cannot resolve.
///
/// A force shifts the velocity about which the populations are rebuilt. Like Trt, it comes in two
/// halves.
template <class Real, bool Parametrised>
class Cumulants {
 public:
  Cumulants(double tau, double smagorinsky)
      : tau_(Real(tau)),
        rate_(Real(1 / tau)),
        kept_(Real(1 - 1 / tau)),
        eddy_(Real(9 * smagorinsky * smagorinsky / tau)) {
    if (!Parametrised) return;
    const double w = 1 / tau, divisor = (5 * w - 7) * w + 2;
    kept_sum_ = Real(1 - 8 * (w - 2) * (1 + 2 * w) / ((7 * w - 14) * w - 8));
    kept_difference_ = Real(1 - 8 * (w - 2) * (4 * w - 7) / ((9 * w - 50) * w + 56));
    kept_xyz_ =
        Real(1 - 24 * (w - 2) * ((3 * w - 7) * w - 2) / (((29 * w - 130) * w + 152) * w + 48));
    stretch_gain_ = Real(-2 * (tau - 0.5) * (4 + (2 - 3 * w) * w) / (3 * divisor));
    shear_gain_ = Real(w * (tau - 0.5) * (4 + (28 - 14 * w) * w) / (3 * divisor));
  }

  /// By axis. A name with two or three axes goes round with them: yz is followed by zx and xy.
  template <class Value>
  using Triple = std::array<Value, 3>;

  /// Cumulants over the density.
  template <class Value>
  struct UpToSecondOrder {
    Value excess_density;
    Triple<Value> velocity;
    Triple<Value> xx, yz;  ///< xx is less 1/3
  };
  template <class Value>
  struct UpToThirdOrder : UpToSecondOrder<Value> {
    Triple<Value> xyy, xzz;
    Value xyz;
  };
  template <class Value>
  struct Prepared
      : std::conditional_t<Parametrised, UpToThirdOrder<Value>, UpToSecondOrder<Value>> {};

  template <class Value>
  WAKELINE_INLINE Prepared<Value> prepare(const Populations<D3Q27, Value>& f) const {
    Populations<D3Q27, Value> m = moment_space::moments_of(f);
    const Value inverse = Value(1) / (m[0] + Value(1)), third(Real(1.0 / 3));
    Prepared<Value> cell;
    cell.excess_density = m[0];
    unroll<3>([&](auto a) { cell.velocity[a] = m[unit(a)] * inverse; });
    const Triple<Value>& u = cell.velocity;
    Triple<Value> raw_xx;  // less 1/3
    for_each_axis([&](auto a, auto b, auto c) {
      raw_xx[a] = exec::multiply_add(-third, m[0], m[2 * unit(a)]) * inverse;
      cell.xx[a] = exec::multiply_add(-u[a], u[a], raw_xx[a]);
      cell.yz[a] = exec::multiply_add(-u[b], u[c], m[unit(b) + unit(c)] * inverse);
    });
    if constexpr (Parametrised) {
      for_each_axis([&](auto a, auto b, auto c) {
        const auto central = [&](auto twice, auto other) {
          return m[unit(a) + 2 * unit(twice)] * inverse -
                 exec::multiply_add(u[a], raw_xx[twice] + third,
                                    (u[twice] + u[twice]) * cell.yz[other]);
        };
        cell.xyy[a] = central(b, c);
        cell.xzz[a] = central(c, b);
      });
      cell.xyz = m[unit(0) + unit(1) + unit(2)] * inverse -
                 (u[0] * exec::multiply_add(u[1], u[2], cell.yz[0]) +
                  exec::multiply_add(u[1], cell.yz[1], u[2] * cell.yz[2]));
    }
    return cell;
  }

  template <class Value>
  WAKELINE_INLINE Populations<D3Q27, Value> relax(const Prepared<Value>& cell) const {
    return relax_about(cell, cell.velocity);
  }

  template <class Value>
  WAKELINE_INLINE Populations<D3Q27, Value> relax(const Prepared<Value>& cell,
                                                  const Vector<Value>& acceleration) const {
    const Triple<Value>& u = cell.velocity;
    return relax_about(cell, {u[0] + acceleration.x, u[1] + acceleration.y, u[2] + acceleration.z});
  }

 private:
  template <class Value>
  WAKELINE_INLINE Populations<D3Q27, Value> relax_about(const Prepared<Value>& cell,
                                                        const Triple<Value>& u) const {
    Populations<D3Q27, Value> c;
    const Value mean = Value(Real(1.0 / 3)) * (cell.xx[0] + cell.xx[1] + cell.xx[2]);
    Triple<Value> xx;  // less their mean, which relaxes at once
    unroll<3>([&](auto a) { xx[a] = cell.xx[a] - mean; });
    const Value kept = !Parametrised && eddy_ > 0 ? kept_with_eddies(xx, cell.yz) : Value(kept_);
    for_each_axis([&](auto a, auto b, auto d) {
      c[unit(a)] = u[a];
      c[2 * unit(a)] = kept * xx[a];
      c[unit(b) + unit(d)] = kept * cell.yz[a];
    });
    if constexpr (Parametrised) {
      Triple<Value> stretch;  // du_a / dx_a
      unroll<3>([&](auto a) {
        stretch[a] = exec::multiply_add(Value(Real(-1.5) * rate_), xx[a], Value(Real(-1.5)) * mean);
      });
      correct_advection(u, stretch, c);
      relax_higher_orders(cell, stretch, c);
    }
    return moment_space::populations_of < Parametrised ? 4 : 2, Real > (cell.excess_density, c);
  }

  static constexpr int unit(int axis) { return moment_space::unit(axis); }

  template <class Work>
  static WAKELINE_INLINE void for_each_axis(const Work& work) {
    unroll<3>([&](auto a) {
      work(a, std::integral_constant<int, (a + 1) % 3>{},
           std::integral_constant<int, (a + 2) % 3>{});
    });
  }

  /// Makes up for the moment u³ that the lattice lacks. The bulk rate is 1, so the trace has
  /// another factor than the rest.
  template <class Value>
  WAKELINE_INLINE void correct_advection(const Triple<Value>& u, const Triple<Value>& stretch,
                                         Populations<D3Q27, Value>& c) const {
    Triple<Value> missing;
    unroll<3>([&](auto a) { missing[a] = u[a] * u[a] * stretch[a]; });
    const Value trace = Value(Real(0.5) - rate_ / 2) * (missing[0] + missing[1] + missing[2]);
    unroll<3>([&](auto a) {
      c[2 * unit(a)] += exec::multiply_add(Value(Real(1.5) * rate_ - 3), missing[a], trace);
    });
  }

  template <class Value>
  WAKELINE_INLINE void relax_higher_orders(const Prepared<Value>& cell,
                                           const Triple<Value>& stretch,
                                           Populations<D3Q27, Value>& c) const {
    // The larger a cumulant is beside the limit, the nearer to 1 is its rate.
    const auto limited = [](const Value& cumulant, Real kept) {
      constexpr Real limit = 0.01;
      return Value(kept * limit) * cumulant / (Value(limit) + exec::magnitude(cumulant));
    };
    c[unit(0) + unit(1) + unit(2)] = limited(cell.xyz, kept_xyz_);
    for_each_axis([&](auto a, auto b, auto d) {
      const Value sum = limited(cell.xyy[a] + cell.xzz[a], kept_sum_ / 2);
      const Value difference = limited(cell.xyy[a] - cell.xzz[a], kept_difference_ / 2);
      c[unit(a) + 2 * unit(b)] = sum + difference;
      c[unit(a) + 2 * unit(d)] = sum - difference;
      c[2 * (unit(b) + unit(d))] = Value(stretch_gain_) * (stretch[b] + stretch[d]);
      c[2 * unit(a) + unit(b) + unit(d)] = Value(shear_gain_) * cell.yz[a];
    });
  }

  /// Smagorinsky's viscosity, as CentralMoments has it.
  template <class Value>
  WAKELINE_INLINE Value kept_with_eddies(const Triple<Value>& xx, const Triple<Value>& yz) const {
    Value squares(0);
    unroll<3>([&](auto a) {
      squares += exec::multiply_add(Value(Real(0.5)) * xx[a], xx[a], yz[a] * yz[a]);
    });
    return Value(1) -
           Value(1) / exec::multiply_add(Value(eddy_), exec::square_root(squares), Value(tau_));
  }

  Real tau_, rate_, kept_, eddy_;
  Real kept_sum_ = 0, kept_difference_ = 0, kept_xyz_ = 0;  ///< 1 - the third order's rates
  Real stretch_gain_ = 0, shear_gain_ = 0;  ///< the fourth order's equilibria, over the strain
};

}  // namespace wakeline::lattice
