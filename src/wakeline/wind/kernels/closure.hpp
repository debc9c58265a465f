#pragma once

#include "wakeline/wind/kernels/metric.hpp"

// The closures set viscosities and diffusivities at the cells' centres, over the spacing.
namespace wakeline::wind {

/// What a closure needs of a level, in cell widths.
template <class Real>
struct FilterLevel {
  Real smagorinsky;    ///< the mixing length, squared
  Real vreman;         ///< his constant c, less near a rough wall
  Real thickness;      ///< of its cells
  Real over_distance;  ///< between the centres of the levels below and above
  Real buoyancy;       ///< g over the base state's potential temperature, times the spacing
  Real most_stable;    ///< the highest eddy viscosity that the time step can bear
};

template <class Value>
using Vector = std::array<Value, 3>;
template <class Value>
using Tensor = std::array<Vector<Value>, 3>;

/// At the cells' centres.
template <class Real, bool Terrain>
struct Gradients {
  Metric<Real, Terrain> metric;
  const FilterLevel<Real>* filters;

  /// As [axis][component].
  template <class Value>
  WAKELINE_INLINE Tensor<Value> of(const Velocity<Real>& velocity, Site<Value> at) const {
    Tensor<Value> gradient;
    unroll<3>([&](auto a) {
      unroll<3>([&](auto c) { gradient[a][c] = derivative<c, a>(velocity, at); });
    });
    return gradient;
  }

  template <class Value>
  WAKELINE_INLINE Vector<Value> of(const View<Real>& field, Site<Value> at) const {
    Vector<Value> gradient;
    unroll<3>([&](auto a) {
      gradient[a] = centered<a>(field[at.template next<a>()] - field[at.template back<a>()], at);
    });
    return gradient;
  }

  /// From the `rise` between the cells on either side.
  template <int Axis, class Value>
  WAKELINE_INLINE Value centered(Value rise, Site<Value> at) const {
    if constexpr (Terrain && Axis == z) rise /= metric.template jacobian<centers>(at);
    return rise * (Axis == z ? filters[at.k].over_distance : Real(0.5));
  }

  template <int C, int Axis, class Value>
  WAKELINE_INLINE Value derivative(const Velocity<Real>& velocity, Site<Value> at) const {
    const auto ahead = at.template next<Axis>();
    if constexpr (C == Axis) {
      return metric.template per_length<C, C>(velocity.components[C].template difference<C>(ahead),
                                              ahead);
    } else {
      return centered<Axis>(velocity.template at_center<C>(ahead) -
                                velocity.template at_center<C>(at.template back<Axis>()),
                            at);
    }
  }
};

/// Smagorinsky's or Vreman's. Heat diffuses in proportion to it.
template <class Real, bool Terrain, bool Vreman>
struct EddyViscosity {
  Gradients<Real, Terrain> gradients;
  Real molecular;
  Velocity<Real> velocity;
  View<Real> viscosity;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Tensor<Value> g = gradients.of(velocity, at);
    const FilterLevel<Real>& filter = gradients.filters[at.k];
    viscosity.set(at, molecular + (Vreman ? vreman(g, filter) : smagorinsky(g, filter)));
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

/// Anisotropic minimum dissipation (Rozema et al. 2015; Abkar & Moin 2017). With D_k the change
/// across a cell along axis k, and b the buoyancy less its level's mean:
///
///     nu    = C max(0, -D_k u_i D_k u_j S_ij + D_k w D_k b) / (grad u : grad u)
///     kappa = C max(0, -D_k u_i D_k theta d_i theta) / (grad theta . grad theta)
template <class Real, bool Terrain>
struct MinimumDissipation {
  static constexpr bool needs_registers = Terrain;

  Gradients<Real, Terrain> gradients;
  Real constant, molecular, molecular_diffusivity;
  const Real* mean_rises;  ///< of temperature, from the level below each to the one above
  Velocity<Real> velocity;
  View<Real> temperature, viscosity, diffusivity;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const FilterLevel<Real>& filter = gradients.filters[at.k];
    Value aspect(filter.thickness * filter.thickness);
    if constexpr (Terrain) {
      const Value jacobian = gradients.metric.template jacobian<centers>(at);
      aspect *= jacobian * jacobian;
    }
    const Tensor<Value> g = gradients.of(velocity, at);
    // D_k u_i D_k f, from the gradient of f.
    const auto flux = [&](int i, const Value& along_x, const Value& along_y, const Value& along_z) {
      return inner<Value>({g[x][i], g[y][i], aspect * g[z][i]}, {along_x, along_y, along_z});
    };
    const auto stress = [&](int i, int j) { return flux(i, g[x][j], g[y][j], g[z][j]); };
    const auto eddy = [&](const Value& production, const Value& squares) {
      return exec::within(constant * production / (squares + Real(1e-30)), Real(0),
                          filter.most_stable);
    };

    Value production =
        -inner<Value>({stress(x, x), stress(y, y), stress(z, z)}, {g[x][x], g[y][y], g[z][z]}) -
        inner<Value>({stress(x, y), stress(x, z), stress(y, z)},
                     {g[x][y] + g[y][x], g[x][z] + g[z][x], g[y][z] + g[z][y]});
    if (temperature) {
      const Vector<Value> t = gradients.of(temperature, at);
      const Value mean = gradients.template centered<z>(Value(mean_rises[at.k]), at);
      production += filter.buoyancy * flux(z, t[x], t[y], t[z] - mean);
      const Vector<Value> heat{flux(x, t[x], t[y], t[z]), flux(y, t[x], t[y], t[z]),
                               flux(z, t[x], t[y], t[z])};
      diffusivity.set(at, molecular_diffusivity + eddy(-inner(heat, t), inner(t, t)));
    }
    viscosity.set(at, molecular + eddy(production,
                                       inner(g[x], g[x]) + inner(g[y], g[y]) + inner(g[z], g[z])));
  }

  template <class Value>
  static WAKELINE_INLINE Value inner(const Vector<Value>& a, const Vector<Value>& b) {
    return exec::multiply_add(a[z], b[z], exec::multiply_add(a[y], b[y], a[x] * b[x]));
  }
};

}  // namespace wakeline::wind
