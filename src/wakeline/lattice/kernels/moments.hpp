#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

namespace wakeline::lattice {

/// Populations as sums and differences of opposite pairs, with the moments that collision keeps.
template <class Stencil, class Value>
struct Moments {
  Value rest;
  std::array<Value, Stencil::pairs> sum, difference;
  Value excess_density;  ///< rho - 1
  Vector<Value> momentum;

  WAKELINE_INLINE Value density() const { return excess_density + Value(1); }
};

/// Mirror images are added first, so that a symmetric flow stays so to the bit.
template <class Value, std::size_t Size, class Stencil = StencilOf<Size>>
WAKELINE_INLINE Moments<Stencil, Value> moments(const std::array<Value, Size>& f) {
  Moments<Stencil, Value> m;
  m.rest = f[Stencil::rest];
  unroll<Stencil::pairs>([&](auto pair) {
    constexpr int q = Stencil::forward(pair), back = Stencil::opposite(q);
    m.sum[pair] = f[q] + f[back];
    m.difference[pair] = f[q] - f[back];
  });
  const auto &s = m.sum, &d = m.difference;
  if constexpr (Stencil::dimensions == 2) {
    m.excess_density = (m.rest + s[0] + s[1]) + (s[2] + s[3]);
    m.momentum = {d[0] + (d[2] - d[3]), d[1] + (d[2] + d[3]), Value(0)};
  } else {
    // The pairs at c_z = 0 are 1 2 3 over . . 0, and those at c_z = 1 are 10 11 12, 7 8 9, 4 5 6.
    m.excess_density = ((m.rest + s[0]) + (s[2] + s[8])) + ((s[1] + s[3]) + (s[7] + s[9])) +
                       ((s[5] + s[11]) + ((s[4] + s[12]) + (s[6] + s[10])));
    const Value rising = d[12] - d[4], falling = d[6] - d[10];
    m.momentum = {(d[0] + (d[3] - d[1])) + (d[9] - d[7]) + (rising + falling),
                  (d[2] + (d[3] + d[1])) + (d[11] - d[5]) + (rising - falling),
                  (d[8] + (d[9] + d[7])) + (d[11] + d[5]) + ((d[12] + d[4]) + (d[6] + d[10]))};
  }
  return m;
}

/// A cell's macroscopic flow, in lattice units.
template <class Value>
struct Flow {
  Value excess_density;
  Vector<Value> velocity;
};

/// w rho [1 + 3 c·u + 4.5 (c·u)² - 1.5 u²], minus w.
template <class Stencil>
WAKELINE_INLINE Populations<Stencil, double> equilibrium(const Flow<double>& flow) {
  const Vector<double>& u = flow.velocity;
  Populations<Stencil, double> f;
  unroll<Stencil::size>([&](auto q) {
    constexpr double weight = Stencil::weight(q);
    constexpr double cx = Stencil::cx(q), cy = Stencil::cy(q), cz = Stencil::cz(q);
    const double cu = inner<Stencil>({cx, cy, cz}, u);
    const double motion = 3 * cu + 4.5 * cu * cu - 1.5 * inner<Stencil>(u, u);
    f[q] = weight * (flow.excess_density + (1 + flow.excess_density) * motion);
  });
  return f;
}

/// The flow in a cell whose post-collision populations are `f`. Their momentum is ahead of the
/// fluid's by half a step of the force, which is taken off.
template <class Value, std::size_t Size>
WAKELINE_INLINE Flow<Value> flow_after_collision(const std::array<Value, Size>& f,
                                                 const Vector<Value>& acceleration) {
  const auto m = moments(f);
  const Value inverse_density = Value(1) / m.density(), half = Value(0.5F);
  return {m.excess_density,
          {m.momentum.x * inverse_density - half * acceleration.x,
           m.momentum.y * inverse_density - half * acceleration.y,
           Size == D2Q9::size ? Value(0) : m.momentum.z * inverse_density - half * acceleration.z}};
}

}  // namespace wakeline::lattice
