#pragma once

#include <cstdint>

#include "wakeline/wind/kernels/metric.hpp"

// With D the net outflow and G the gradient, pressure solves -D G p = -D u / step.
namespace wakeline::wind {

template <class Real, bool Terrain>
struct PressureSource {
  Metric<Real, Terrain> metric;
  Velocity<Real> velocity;
  Real over_step;
  View<Real> source;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> cell) const {
    source.set(cell, -over_step * metric.outflow(velocity, cell));
  }
};

template <class Real, bool Terrain>
struct SubtractGradient {
  Metric<Real, Terrain> metric;
  View<Real> pressure;
  Real step;
  Velocity<Real> velocity;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    const Value u = velocity.components[x][at] - step * metric.template gradient<x>(pressure, at);
    const Value v = velocity.components[y][at] - step * metric.template gradient<y>(pressure, at);
    const Value w = velocity.components[z][at] - step * metric.template gradient<z>(pressure, at);
    velocity.components[x].set(at, u);
    velocity.components[y].set(at, v);
    velocity.components[z].set(at, w);
  }
};

/// On the ground, the flow runs along it.
template <class Real>
struct FollowGround {
  Metric<Real, true> metric;
  Velocity<Real> velocity;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> face) const {
    velocity.components[z].set(face, Real(0.5) * (metric.climb(velocity, face) +
                                                  metric.climb(velocity, face.template back<z>())));
  }
};

/// out = -D G field, over terrain. Returns the terms of field · out and of out · out.
template <class Real>
struct ApplyLaplacian {
  static constexpr int sums = 2, maxima = 0;

  /// A velocity that is worked out where it is read.
  struct Gradient {
    Metric<Real, true> metric;
    View<Real> field;

    template <int C, class Value>
    WAKELINE_INLINE Value get(Site<Value> face) const {
      return metric.template gradient<C>(field, face);
    }
  };

  Gradient of;
  bool subtracts;  ///< from what `out` holds
  View<Real> out;

  template <class Value>
  WAKELINE_INLINE std::array<Value, 2> operator()(Site<Value> cell) const {
    const Value outflow = of.metric.outflow(of, cell);
    const Value result = subtracts ? out[cell] + outflow : -outflow;
    out.set(cell, result);
    return {of.field[cell] * result, result * result};
  }
};

template <class Real>
struct Product {
  static constexpr int sums = 1, maxima = 0;
  View<Real> a, b;

  template <class Value>
  WAKELINE_INLINE std::array<Value, 1> operator()(Site<Value> cell) const {
    return {a[cell] * b[cell]};
  }
};

/// out = a + factor × b.
template <class Real>
struct Combine {
  View<Real> out, a;
  const Real* factor;
  View<Real> b;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> cell) const {
    out.set(cell, a[cell] + *factor * b[cell]);
  }
};

/// The scalars of preconditioned conjugate gradients, with the residual r, its preconditioned form
/// z and the direction d. They stay in the launcher's memory, so that the host need not wait.
template <class Real>
struct ConjugateGradients {
  static constexpr int max_iterations = 200;

  double r_z;
  Real beta, alpha, minus_alpha;
  double divergence, tolerance;
  int iteration;
  int goes_on;
  bool has_failed;          ///< later projections then leave all this as it is
  std::int64_t iterations;  ///< of all projections
};

/// What a reduction of conjugate gradients has found.
enum class InnerProduct { first_r_r, r_z, d_ad, r_r };

template <class Real>
struct UpdateScalars {
  /// The rms residual, times `step` and over `unit`, is to fall to `tolerance`.
  double cells, step, unit, tolerance;
  InnerProduct kind;
  const double* value;
  ConjugateGradients<Real>* scalars;

  WAKELINE_INLINE void operator()() const {
    ConjugateGradients<Real>& cg = *scalars;
    if (kind == InnerProduct::r_z) {
      cg.beta = Real(cg.iteration == 0 ? 0 : *value / cg.r_z);
      cg.r_z = *value;
    } else if (kind == InnerProduct::d_ad) {
      cg.alpha = Real(cg.r_z / *value);
      cg.minus_alpha = -cg.alpha;
    } else if (!cg.has_failed) {
      const bool has_iterated = kind == InnerProduct::r_r;
      cg.iteration = has_iterated ? cg.iteration + 1 : 0;
      cg.iterations += int(has_iterated);
      cg.divergence = std::sqrt(*value / cells) * step / unit;
      cg.tolerance = tolerance;
      const bool has_converged = cg.divergence <= tolerance;
      cg.has_failed =
          !has_converged && (cg.iteration == cg.max_iterations || !std::isfinite(cg.divergence));
      cg.goes_on = int(!has_converged && !cg.has_failed);
    }
  }
};

}  // namespace wakeline::wind
