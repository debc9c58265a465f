#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/moments.hpp"

namespace wakeline::lattice {

/// Collision in the frame of the fluid (Geier, Greiner & Korvink 2006). The two shear stresses
/// relax at the rate 1 / tau. The other central moments become the Maxwellian's, which damps what
/// would otherwise grow at a low viscosity. Like Trt, it comes in two halves.
template <class Real>
class CentralMoments {
 public:
  CentralMoments(double relaxation_time, double smagorinsky)
      : tau_(static_cast<Real>(relaxation_time)),
        kept_(static_cast<Real>(1 - 1 / relaxation_time)),
        eddy_(static_cast<Real>(9 * smagorinsky * smagorinsky / relaxation_time)) {}

  template <class Value>
  struct Prepared {
    Value excess_density;
    Vector<Value> momentum, velocity;
    Value stretch, shear;  ///< the central moments (xx - yy) / 2 and xy
    Value kept;            ///< 1 - 1 / tau: the share of them that is left after the collision
  };

  template <class Value>
  WAKELINE_INLINE Prepared<Value> prepare(const Populations<D2Q9, Value>& f) const {
    const Moments<D2Q9, Value> m = moments(f);
    const Value inverse_density = Value(1) / m.density();
    const Vector<Value>& j = m.momentum;
    const Value stretch =
        Value(Real(0.5)) *
        exec::multiply_add((j.y - j.x) * (j.y + j.x), inverse_density, m.sum[0] - m.sum[1]);
    const Value shear = exec::multiply_add(-j.x * j.y, inverse_density, m.sum[2] - m.sum[3]);
    return {m.excess_density,
            j,
            {j.x * inverse_density, j.y * inverse_density},
            stretch,
            shear,
            eddy_ > 0 ? kept_with_eddies(stretch, shear, inverse_density) : Value(kept_)};
  }

  template <class Value>
  WAKELINE_INLINE Populations<D2Q9, Value> relax(const Prepared<Value>& cell) const {
    return populations_of(cell);
  }

  template <class Value>
  static WAKELINE_INLINE Populations<D2Q9, Value> populations_of(const Prepared<Value>& cell) {
    const Vector<Value>&j = cell.momentum, &u = cell.velocity;
    return populations(cell.excess_density, j,
                       raw_moments(cell, {u.x * j.x, u.y * j.y, u.x * j.y}));
  }

  /// Half of the impulse acts before the collision, and half after (Premnath & Banerjee 2009).
  /// Terms in the square of the force are left out.
  template <class Value>
  WAKELINE_INLINE Populations<D2Q9, Value> relax(Prepared<Value> cell,
                                                 const Vector<Value>& acceleration) const {
    const Value density = cell.excess_density + Value(1), half(Real(0.5)), sixth(Real(1.0 / 6));
    const Vector<Value> force{density * acceleration.x, density * acceleration.y};
    const Vector<Value> j{cell.momentum.x + force.x, cell.momentum.y + force.y};
    const Vector<Value> u{cell.velocity.x + acceleration.x, cell.velocity.y + acceleration.y};
    cell.velocity = {u.x - half * acceleration.x, u.y - half * acceleration.y};
    Raw<Value> raw = raw_moments(cell, {u.x * j.x, u.y * j.y, u.x * j.y});
    raw.xyy = raw.xyy + sixth * force.x;
    raw.xxy = raw.xxy + sixth * force.y;
    return populations(cell.excess_density, j, raw);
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
  static WAKELINE_INLINE Raw<Value> raw_moments(const Prepared<Value>& cell,
                                                const Flux<Value>& after) {
    const Vector<Value>& u = cell.velocity;
    const Value third(Real(1.0 / 3)), stretch = cell.kept * cell.stretch,
                                      shear = cell.kept * cell.shear;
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
  /// That strain is taken at the fluid's own relaxation time, which eddies raise by some 0.1 %.
  template <class Value>
  WAKELINE_INLINE Value kept_with_eddies(const Value& stretch, const Value& shear,
                                         const Value& inverse_density) const {
    const Value stress = exec::square_root(exec::multiply_add(stretch, stretch, shear * shear));
    return Value(1) -
           Value(1) / exec::multiply_add(Value(eddy_) * inverse_density, stress, Value(tau_));
  }

  template <class Value>
  static WAKELINE_INLINE Populations<D2Q9, Value> populations(const Value& excess_density,
                                                              const Vector<Value>& j,
                                                              const Raw<Value>& raw) {
    const std::array sum{raw.xx - raw.xxyy, raw.yy - raw.xxyy, raw.xxyy + raw.xy,
                         raw.xxyy - raw.xy};
    const std::array difference{j.x - raw.xyy, j.y - raw.xxy, raw.xxy + raw.xyy, raw.xxy - raw.xyy};
    Populations<D2Q9, Value> f;
    f[0] = excess_density - sum[0] - raw.yy;
    unroll<D2Q9::pairs>([&](auto pair) {
      constexpr int q = D2Q9::forward(pair);
      const Value share(Real(q < 5 ? 0.5 : 0.25)), odd = share * difference[pair];
      f[q] = exec::multiply_add(share, sum[pair], odd);
      f[D2Q9::opposite(q)] = exec::multiply_add(share, sum[pair], -odd);
    });
    return f;
  }

  Real tau_, kept_, eddy_;
};

}  // namespace wakeline::lattice
