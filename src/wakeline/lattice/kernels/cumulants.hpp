#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

namespace wakeline::lattice {

/// The cumulant collision on D3Q27 (Geier et al. 2015). The shear stresses relax at the rate
/// omega = 1 / tau, and in the plain form all other cumulants become the Maxwellian's.
///
/// The `Parametrised` form (Geier, Pasquali & Schönherr 2017) relaxes the third order at rates that
/// cancel the leading error of diffusion. Its limiter damps what the grid cannot resolve.
///
/// A force shifts the velocity about which the populations are rebuilt. Moments are, like the
/// populations, less those of the fluid at rest. Like Trt, it comes in two halves.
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
  struct Prepared {
    Value excess_density;
    Triple<Value> velocity;
    Triple<Value> xx, yz;    ///< xx is less 1/3
    Triple<Value> xyy, xzz;  ///< these and xyz are for the parametrised form alone
    Value xyz;
  };

  template <class Value>
  WAKELINE_INLINE Prepared<Value> prepare(Populations<D3Q27, Value> m) const {
    for_each_line<2>(m, to_raw<Value>);
    for_each_line<1>(m, to_raw<Value>);
    for_each_line<0>(m, to_raw<Value>);
    const Value inverse = Value(1) / (m[0] + Value(1)), third(Real(1.0 / 3));
    Prepared<Value> cell{m[0], {m[1] * inverse, m[3] * inverse, m[9] * inverse}};
    const Triple<Value>& u = cell.velocity;
    Triple<Value> raw_xx;  // less 1/3
    for_each_axis([&](auto a, auto b, auto c) {
      raw_xx[a] = exec::multiply_add(-third, m[0], m[2 * order(a)]) * inverse;
      cell.xx[a] = exec::multiply_add(-u[a], u[a], raw_xx[a]);
      cell.yz[a] = exec::multiply_add(-u[b], u[c], m[order(b) + order(c)] * inverse);
    });
    if constexpr (Parametrised) {
      for_each_axis([&](auto a, auto b, auto c) {
        const auto central = [&](auto twice, auto other) {
          return m[order(a) + 2 * order(twice)] * inverse -
                 exec::multiply_add(u[a], raw_xx[twice] + third,
                                    (u[twice] + u[twice]) * cell.yz[other]);
        };
        cell.xyy[a] = central(b, c);
        cell.xzz[a] = central(c, b);
      });
      cell.xyz = m[13] * inverse - (u[0] * exec::multiply_add(u[1], u[2], cell.yz[0]) +
                                    exec::multiply_add(u[1], cell.yz[1], u[2] * cell.yz[2]));
    }
    return cell;
  }

  template <class Value>
  WAKELINE_INLINE Populations<D3Q27, Value> relax(const Prepared<Value>& cell) const {
    return populations(relaxed(cell), cell.velocity);
  }

  template <class Value>
  WAKELINE_INLINE Populations<D3Q27, Value> relax(const Prepared<Value>& cell,
                                                  const Vector<Value>& acceleration) const {
    const Triple<Value>& u = cell.velocity;
    return populations(relaxed(cell),
                       {u[0] + acceleration.x, u[1] + acceleration.y, u[2] + acceleration.z});
  }

 private:
  /// Where the first moment along an axis is among the 27. A product's place is the sum.
  static constexpr int order(int axis) { return axis == 0 ? 1 : axis == 1 ? 3 : 9; }

  template <class Work>
  static WAKELINE_INLINE void for_each_axis(const Work& work) {
    unroll<3>([&](auto a) {
      work(a, std::integral_constant<int, (a + 1) % 3>{},
           std::integral_constant<int, (a + 2) % 3>{});
    });
  }

  /// Calls `work` with the place and the three values of each of the nine lines along an axis.
  template <int Axis, class Value, class Work>
  static WAKELINE_INLINE void for_each_line(Populations<D3Q27, Value>& m, const Work& work) {
    unroll<9>([&](auto n) {
      constexpr int step = order(Axis), first = n % step + n / step * 3 * step;
      work(std::integral_constant<int, first>{}, m[first], m[first + step], m[first + 2 * step]);
    });
  }

  /// From the populations that go back, stay and go forth to their moments of order 0, 1 and 2.
  template <class Value>
  static WAKELINE_INLINE void to_raw(int /*place*/, Value& back, Value& stay, Value& forth) {
    const Value second = forth + back, first = forth - back;
    back = second + stay;
    stay = first;
    forth = second;
  }

  /// The central moments after the collision.
  template <class Value>
  WAKELINE_INLINE Populations<D3Q27, Value> relaxed(const Prepared<Value>& cell) const {
    const Value third(Real(1.0 / 3)), two(2), density = cell.excess_density + Value(1);
    const Value mean = third * (cell.xx[0] + cell.xx[1] + cell.xx[2]);
    Triple<Value> xx, yz, stretch;
    unroll<3>([&](auto a) { xx[a] = cell.xx[a] - mean; });
    const Value kept = !Parametrised && eddy_ > 0 ? kept_with_eddies(xx, cell.yz) : Value(kept_);
    unroll<3>([&](auto a) {
      // du_a/dx_a, with which the lattice's missing third moment u³ is made up for.
      stretch[a] = Value(Real(-1.5)) * exec::multiply_add(Value(rate_), xx[a], mean);
      xx[a] = kept * xx[a];
      yz[a] = kept * cell.yz[a];
    });
    if constexpr (Parametrised) correct_advection(cell.velocity, stretch, xx);

    // A moment is the sum, over all ways to split it into groups, of their cumulants' product.
    Populations<D3Q27, Value> k{};
    Triple<Value> yyzz, xxyz, full_xx;
    const Value pressure = third * cell.excess_density;
    k[0] = cell.excess_density;
    for_each_axis([&](auto a, auto b, auto c) {
      full_xx[a] = xx[a] + third;
      yyzz[a] = exec::multiply_add(two * yz[a], yz[a],
                                   exec::multiply_add(xx[b], xx[c], third * (xx[b] + xx[c])));
      xxyz[a] = exec::multiply_add(full_xx[a], yz[a], two * yz[b] * yz[c]);
    });
    Value xxyyzz = exec::multiply_add(yyzz[0], full_xx[0], Value(Real(1.0 / 9)) * xx[0]) +
                   two * exec::multiply_add(xxyz[1], yz[1], xxyz[2] * yz[2]);
    if constexpr (Parametrised) {
      for_each_axis([&](auto a, auto b, auto c) {
        const Value of_yyzz = Value(stretch_gain_) * (stretch[b] + stretch[c]);
        const Value of_xxyz = Value(shear_gain_) * cell.yz[a];
        yyzz[a] += of_yyzz;
        xxyz[a] += of_xxyz;
        xxyyzz += exec::multiply_add(full_xx[a], of_yyzz, Value(4) * yz[a] * of_xxyz);
      });
      xxyyzz += set_odd_orders(cell, full_xx, yz, k);
    }
    for_each_axis([&](auto a, auto b, auto c) {
      constexpr int across = order(b) + order(c);
      k[2 * order(a)] = exec::multiply_add(density, xx[a], pressure);
      k[across] = density * yz[a];
      k[2 * across] = exec::multiply_add(density, yyzz[a], third * pressure);
      k[2 * order(a) + across] = density * xxyz[a];
    });
    k[26] = exec::multiply_add(density, xxyyzz, Value(Real(1.0 / 9)) * pressure);
    return k;
  }

  /// The bulk rate is 1, so the trace of the correction has another factor than the rest.
  template <class Value>
  WAKELINE_INLINE void correct_advection(const Triple<Value>& u, const Triple<Value>& stretch,
                                         Triple<Value>& xx) const {
    Triple<Value> missing;
    unroll<3>([&](auto a) { missing[a] = u[a] * u[a] * stretch[a]; });
    const Value trace = Value(Real(0.5) - rate_ / 2) * (missing[0] + missing[1] + missing[2]);
    unroll<3>([&](auto a) {
      xx[a] += exec::multiply_add(Value(Real(1.5) * rate_ - 3), missing[a], trace);
    });
  }

  /// Sets the moments of order 3 and 5, and returns what the former add to that of order 6.
  template <class Value>
  WAKELINE_INLINE Value set_odd_orders(const Prepared<Value>& cell, const Triple<Value>& xx,
                                       const Triple<Value>& yz,
                                       Populations<D3Q27, Value>& k) const {
    // The larger a cumulant is beside the limit, the nearer to 1 is its rate.
    const auto limited = [](const Value& cumulant, Real kept) {
      constexpr Real limit = 0.01;
      return Value(kept * limit) * cumulant / (Value(limit) + exec::magnitude(cumulant));
    };
    const Value density = cell.excess_density + Value(1), two(2);
    const Value xyz = limited(cell.xyz, kept_xyz_);
    Triple<Value> xyy, xzz;
    unroll<3>([&](auto a) {
      const Value sum = limited(cell.xyy[a] + cell.xzz[a], kept_sum_ / 2);
      const Value difference = limited(cell.xyy[a] - cell.xzz[a], kept_difference_ / 2);
      xyy[a] = sum + difference;
      xzz[a] = sum - difference;
    });
    Value products = two * xyz * xyz;
    for_each_axis([&](auto a, auto b, auto c) {
      const Value mixed =
          exec::multiply_add(two * yz[a], xyz, exec::multiply_add(yz[b], xzz[c], yz[c] * xyy[b]));
      k[order(a) + 2 * order(b)] = density * xyy[a];
      k[order(a) + 2 * order(c)] = density * xzz[a];
      k[26 - order(a)] =
          density *
          exec::multiply_add(two, mixed, exec::multiply_add(xx[c], xyy[a], xx[b] * xzz[a]));
      products = exec::multiply_add(xyy[a], xzz[a], products);
    });
    k[13] = density * xyz;
    return two * products;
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

  /// What the fluid at rest has at a place, once the axes before `axis` have populations again.
  static constexpr double at_rest(int place, int axis) {
    double value = 1;
    for (int other = 0; other < 3; ++other) {
      const int digit = place / order(other) % 3;
      if (other < axis) value *= digit == 1 ? 2.0 / 3 : 1.0 / 6;
      if (other > axis) value *= digit == 0 ? 1 : digit == 1 ? 0 : 1.0 / 3;
    }
    return value;
  }

  /// From central moments about `u`, an axis at a time.
  template <class Value>
  static WAKELINE_INLINE Populations<D3Q27, Value> populations(Populations<D3Q27, Value> k,
                                                               const Triple<Value>& u) {
    unroll<3>([&](auto axis) {
      for_each_line<axis>(k, [&](auto place, Value& zeroth, Value& central, Value& second) {
        constexpr Real offset = Real(at_rest(place, decltype(axis)::value));
        // The plain form has no odd central moments, which halves the work of the first pass.
        constexpr bool is_sparse = !Parametrised && decltype(axis)::value == 0;
        constexpr bool is_odd = (place / 3 % 3 + place / 9) % 2 == 1;
        const Value whole = offset == 0 ? zeroth : zeroth + Value(offset), half(Real(0.5));
        Value first = central;
        if constexpr (is_sparse && is_odd) {
          second = u[axis] * (first + first);
          central = -second;
        } else {
          first = is_sparse ? u[axis] * whole : exec::multiply_add(u[axis], whole, central);
          second = exec::multiply_add(u[axis], is_sparse ? first : first + central, second);
          central = zeroth - second;
        }
        const Value even = half * second;
        zeroth = exec::multiply_add(-half, first, even);
        second = exec::multiply_add(half, first, even);
      });
    });
    return k;
  }

  Real tau_, rate_, kept_, eddy_;
  Real kept_sum_ = 0, kept_difference_ = 0, kept_xyz_ = 0;  ///< 1 - the third order's rates
  Real stretch_gain_ = 0, shear_gain_ = 0;  ///< the fourth order's equilibria, over the strain
};

}  // namespace wakeline::lattice
