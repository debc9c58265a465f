#pragma once

#include "wakeline/wind/kernels/metric.hpp"

namespace wakeline::wind {

/// What a closure needs of a level, in cell widths.
template <class Real>
struct FilterLevel {
  Real smagorinsky;    ///< the mixing length, squared
  Real vreman;         ///< his constant c, less near a rough wall
  Real thickness;      ///< of its cells
  Real over_distance;  ///< between the centres of the levels below and above
};

/// Sets the viscosity at the cells' centres, over the spacing.
template <class Real, bool Terrain, bool Vreman>
struct EddyViscosity {
  Metric<Real, Terrain> metric;
  const FilterLevel<Real>* filters;
  Real molecular;
  Velocity<Real> velocity;
  View<Real> viscosity;

  template <class Value>
  using Tensor = std::array<std::array<Value, 3>, 3>;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    Tensor<Value> gradient;  // [axis][component]
    unroll<3>([&](auto a) { unroll<3>([&](auto c) { gradient[a][c] = derivative<c, a>(at); }); });
    const FilterLevel<Real>& filter = filters[at.k];
    viscosity.set(at,
                  molecular + (Vreman ? vreman(gradient, filter) : smagorinsky(gradient, filter)));
  }

  template <int C, int Axis, class Value>
  WAKELINE_INLINE Value derivative(Site<Value> at) const {
    const auto ahead = at.template next<Axis>();
    if constexpr (C == Axis) {
      return metric.template per_length<C, C>(velocity.components[C].template difference<C>(ahead),
                                              ahead);
    } else {
      Value rise = velocity.template at_center<C>(ahead) -
                   velocity.template at_center<C>(at.template back<Axis>());
      if constexpr (Terrain && Axis == z) rise /= metric.template squash<centers>(at);
      return rise * (Axis == z ? filters[at.k].over_distance : Real(0.5));
    }
  }

  /// nu = l^2 sqrt(2 S:S).
  template <class Value>
  static WAKELINE_INLINE Value smagorinsky(const Tensor<Value>& g,
                                           const FilterLevel<Real>& filter) {
    const Value xy = g[x][y] + g[y][x], xz = g[x][z] + g[z][x], yz = g[y][z] + g[z][y];
    const Value normal = g[x][x] * g[x][x] + g[y][y] * g[y][y] + g[z][z] * g[z][z];
    return filter.smagorinsky * exec::square_root(Real(2) * normal + xy * xy + xz * xz + yz * yz);
  }

  /// nu = c sqrt(B / g:g) (Vreman 2004). B, the second invariant of his beta, is the sum of the
  /// squared cross products of the velocity's changes across a cell, and so never negative.
  template <class Value>
  static WAKELINE_INLINE Value vreman(const Tensor<Value>& g, const FilterLevel<Real>& filter) {
    const auto crossed = [&](int a, int b) {
      const Value p = g[a][y] * g[b][z] - g[a][z] * g[b][y];
      const Value q = g[a][z] * g[b][x] - g[a][x] * g[b][z];
      const Value r = g[a][x] * g[b][y] - g[a][y] * g[b][x];
      return p * p + q * q + r * r;
    };
    const Value invariant =
        crossed(x, y) + filter.thickness * filter.thickness * (crossed(x, z) + crossed(y, z));
    auto norm = Value(Real(1e-30));
    unroll<3>([&](auto a) { norm += g[a][x] * g[a][x] + g[a][y] * g[a][y] + g[a][z] * g[a][z]; });
    return filter.vreman * exec::square_root(invariant / norm);
  }
};

}  // namespace wakeline::wind
