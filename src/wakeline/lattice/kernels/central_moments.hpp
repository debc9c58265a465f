#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/moments.hpp"

namespace wakeline::lattice {

/// Collision in the frame of the fluid (Geier, Greiner & Korvink 2006). Only the two shear stresses
/// outlive it; the other central moments become the Maxwellian's, which damps what would otherwise
/// grow at a low viscosity. It has the two halves that Trt has.
template <class Real>
class CentralMoments {
 public:
  CentralMoments(double relaxation_time, double smagorinsky)
      : tau_(static_cast<Real>(relaxation_time)),
        kept_(static_cast<Real>(1 - 1 / relaxation_time)),
        eddy_(static_cast<Real>(18 * smagorinsky * smagorinsky)) {}

  template <class Value>
  struct Prepared : Moments<Value> {
    Value inverse_density;
  };

  template <class Value>
  WAKELINE_INLINE Prepared<Value> prepare(const Populations<Value>& f) const {
    const Moments<Value> m = moments(f);
    return {m, Value(1) / m.density()};
  }

  template <class Value>
  WAKELINE_INLINE Populations<Value> relax(const Prepared<Value>& cell) const {
    const Vector<Value>& j = cell.momentum;
    const Vector<Value> u{j.x * cell.inverse_density, j.y * cell.inverse_density};
    const Flux<Value> carried{u.x * j.x, u.y * j.y, u.x * j.y};
    return populations(cell.excess_density, j, relaxed(cell, u, carried, carried));
  }

  /// Half of the impulse acts before the collision, and half after (Premnath & Banerjee 2009).
  template <class Value>
  WAKELINE_INLINE Populations<Value> relax(const Prepared<Value>& cell,
                                           const Vector<Value>& acceleration) const {
    const Vector<Value>& j = cell.momentum;
    const Vector<Value> force{cell.density() * acceleration.x, cell.density() * acceleration.y};
    const Value half(Real(0.5)), sixth(Real(1.0 / 6));
    const Vector<Value> u{j.x * cell.inverse_density + half * acceleration.x,
                          j.y * cell.inverse_density + half * acceleration.y};
    const auto carried = [&](Real steps) {
      const Vector<Value> pushed{j.x + Value(steps) * force.x, j.y + Value(steps) * force.y};
      return Flux<Value>{u.x * pushed.x, u.y * pushed.y, half * (u.x * pushed.y + u.y * pushed.x)};
    };
    Raw<Value> raw = relaxed(cell, u, carried(Real(-0.5)), carried(Real(1.5)));
    raw.xyy = raw.xyy + sixth * force.x;
    raw.xxy = raw.xxy + sixth * force.y;
    return populations(cell.excess_density, {j.x + force.x, j.y + force.y}, raw);
  }

 private:
  /// The momentum flux that the mean motion carries.
  template <class Value>
  struct Flux {
    Value xx, yy, xy;
  };

  /// Moments in the lattice's frame, less those of the fluid at rest.
  template <class Value>
  struct Raw {
    Value xx, yy, xy, xxy, xyy, xxyy;
  };

  template <class Value>
  WAKELINE_INLINE Raw<Value> relaxed(const Prepared<Value>& cell, const Vector<Value>& u,
                                     const Flux<Value>& before, const Flux<Value>& after) const {
    const Value third(Real(1.0 / 3));
    Value stretch = Value(Real(0.5)) * ((cell.sum[0] - cell.sum[1]) - (before.xx - before.yy));
    Value shear = (cell.sum[2] - cell.sum[3]) - before.xy;
    const Value kept = eddy_ > 0 ? kept_with_eddies(cell, stretch, shear) : Value(kept_);
    stretch = kept * stretch;
    shear = kept * shear;

    const Value pressure = third * cell.excess_density;
    const Value xx = pressure + stretch + after.xx, central_yy = pressure - stretch;
    const Value yy = central_yy + after.yy;
    const Vector<Value> sheared{(u.x + u.x) * shear, (u.y + u.y) * shear};
    const Value xxy = exec::multiply_add(u.y, xx + third, sheared.x);
    const Value xyy = exec::multiply_add(u.x, yy + third, sheared.y);
    const Value xxyy = exec::multiply_add(
        u.y, xxy + sheared.x, exec::multiply_add(u.x * u.x, central_yy + third, third * pressure));
    return {xx, yy, shear + after.xy, xxy, xyy, xxyy};
  }

  /// Smagorinsky's viscosity, with the strain that the cell's own stress gives (Hou et al. 1996).
  template <class Value>
  WAKELINE_INLINE Value kept_with_eddies(const Prepared<Value>& cell, const Value& stretch,
                                         const Value& shear) const {
    const Value stress = exec::square_root(exec::multiply_add(stretch, stretch, shear * shear));
    const Value root = exec::square_root(
        exec::multiply_add(Value(2 * eddy_) * cell.inverse_density, stress, Value(tau_ * tau_)));
    return Value(1) - Value(2) / (Value(tau_) + root);
  }

  template <class Value>
  static WAKELINE_INLINE Populations<Value> populations(const Value& excess_density,
                                                        const Vector<Value>& j,
                                                        const Raw<Value>& raw) {
    const std::array sum{raw.xx - raw.xxyy, raw.yy - raw.xxyy, raw.xxyy + raw.xy,
                         raw.xxyy - raw.xy};
    const std::array difference{j.x - raw.xyy, j.y - raw.xxy, raw.xxy + raw.xyy, raw.xxy - raw.xyy};
    Populations<Value> f;
    f[0] = excess_density - sum[0] - raw.yy;
    unroll<Stencil::pairs>([&](auto pair) {
      constexpr int q = Stencil::forward(pair);
      const Value share(Real(q < 5 ? 0.5 : 0.25)), odd = share * difference[pair];
      f[q] = exec::multiply_add(share, sum[pair], odd);
      f[Stencil::opposite(q)] = exec::multiply_add(share, sum[pair], -odd);
    });
    return f;
  }

  Real tau_, kept_, eddy_;
};

}  // namespace wakeline::lattice
