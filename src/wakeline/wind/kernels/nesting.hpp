#pragma once

#include "wakeline/exec/launcher.hpp"
#include "wakeline/wind/kernels/metric.hpp"

// Between a nest and its parent. What crosses a face passes as a mass flux, so that a flow which
// conserves mass on one does so on the other. Temperature passes as its excess over the base state,
// so that a stratified atmosphere stays at rest. `C` and `field` name a grid, and `centers` stands
// for the temperature.
namespace wakeline::wind {

/// The mass flux across a face for a unit velocity, over level ground.
template <int Axis, class Real, bool Terrain>
WAKELINE_INLINE Real capacity(const Metric<Real, Terrain>& metric, Site<Real> face) {
  if constexpr (Axis == z) {
    return metric.template side<centers, z>(face);
  } else {
    return metric.template mass<Axis>(face);
  }
}

/// One over a face's area on flat ground.
template <int Axis, class Real, bool Terrain>
WAKELINE_INLINE Real over_area(const Metric<Real, Terrain>& metric, Site<Real> face) {
  return Axis == z ? 1 : metric.levels[face.k].cell.over_thickness;
}

/// The parent's values on an interface across `Axis`. A site is one of its faces there.
template <class Real, bool Terrain, int Axis>
struct ReadInterface {
  Metric<Real, Terrain> metric;
  Velocity<Real> velocity;
  int field;
  View<Real> values, base;
  Real share_ahead;  ///< of the cell beyond the face, in a value on it
  View<double> coarse;

  WAKELINE_INLINE void operator()(Site<Real> face) const {
    const auto value = [&](Site<Real> at) { return values[at] - (base ? base[at] : 0); };
    const Real behind = value(face.template back<Axis>());
    *coarse.address(face) = field == Axis ? metric.template mass_flux<Axis>(velocity, face) *
                                                over_area<Axis>(metric, face)
                                          : behind + share_ahead * (value(face) - behind);
  }
};

/// Along one axis, how a fine value departs from that of the coarse `cell` that holds it.
struct Slope {
  int cell, below, above;
  double of_cell, of_below, of_above;
};

/// Gives a nest's ghost rule its values for the end of a step, from ReadInterface's. Those for the
/// start are the last step's, if there was one.
template <class Real, bool Terrain, int Axis>
struct FillInterface {
  static constexpr int a = Axis == x ? y : x, b = Axis == z ? y : z;

  Metric<Real, Terrain> metric;
  int field;
  int fine_face, coarse_face;
  const Slope *along_a, *along_b;
  View<double> coarse;
  View<Real> base;
  const double* imbalance;  ///< the mean inflow over all interfaces
  bool follows_a_step;
  View<Real> first, last;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    const Slope &p = along_a[at.template index<a>()], &q = along_b[at.template index<b>()];
    const Site<double> corner = Site<double>{0, 0, 0}.moved_to<Axis>(coarse_face);
    const auto from = [&](int m, int n) {
      return coarse[corner.template moved_to<a>(m).template moved_to<b>(n)];
    };
    double value = (1 + p.of_cell + q.of_cell) * from(p.cell, q.cell) +
                   (p.of_below * from(p.below, q.cell) + p.of_above * from(p.above, q.cell)) +
                   (q.of_below * from(p.cell, q.below) + q.of_above * from(p.cell, q.above));

    const Site<Real> face = at.template moved_to<Axis>(fine_face);
    if (field == Axis) {
      value -= fine_face == 0 ? *imbalance : -*imbalance;
      value /= capacity<Axis>(metric, face) * over_area<Axis>(metric, face);
    }
    if (base) value += base.template mean<Axis>(face);
    const Site<Real> on_sheet = at.template moved_to<Axis>(0);
    first.set(on_sheet, follows_a_step ? last[on_sheet] : Real(value));
    last.set(on_sheet, Real(value));
  }
};

/// The sum of weight × value over every `parts`th item of two lists.
struct PartialProduct {
  static constexpr int parts = 256;

  const double *weights, *values;
  int count;
  double* sums;

  WAKELINE_INLINE void operator()(int part) const {
    sums[part] = exec::sum_in_order((count - part + parts - 1) / parts, [&](int n) {
      return weights[part + n * parts] * values[part + n * parts];
    });
  }
};

/// Over terrain, the w that makes a given flow cross an interface between two levels.
template <class Real>
struct CrossLevel {
  Metric<Real, true> metric;
  Velocity<Real> velocity;
  View<Real> first, last;
  Real progress;

  WAKELINE_INLINE void operator()(Site<Real> face) const {
    const Real across = (1 - progress) * first[face] + progress * last[face];
    velocity.components[z].set(face, across + metric.level_climb(velocity, face));
  }
};

/// A nest's mean over a face or a cell of its parent. A site has the nest's own j, and counts the
/// parent's cells along x and z.
template <class Real, bool Terrain, int C>
struct Restrict {
  Metric<Real, Terrain> metric;
  Velocity<Real> velocity;
  View<Real> temperature, base;
  View<Real> means;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    if (at.j % 2 == 1) return;
    Real sum = 0, mass = 0;
    unroll<8>([&](auto n) {
      const Site<Real> fine{2 * at.i + n % 2, at.j + n / 2 % 2, 2 * at.k + n / 4};
      if constexpr (C == centers) {
        sum += metric.template mass<centers>(fine) * (temperature[fine] - base[fine]);
        mass += metric.template mass<centers>(fine);
      } else if constexpr ((decltype(n)::value >> C & 1) == 0) {
        sum += metric.template mass_flux<C>(velocity, fine);
      }
    });
    means.set(Site<Real>{at.i, at.j / 2, at.k}, C == centers ? sum / mass : Real(0.25) * sum);
  }
};

/// Puts Restrict's means in place of the parent's own values. Over terrain, w needs the new u and
/// v.
template <class Real, bool Terrain, int C>
struct TakeRestricted {
  Metric<Real, Terrain> metric;
  Velocity<Real> velocity;
  View<Real> temperature, base;
  View<Real> means;

  WAKELINE_INLINE void operator()(Site<Real> at) const {
    if constexpr (C == centers) {
      temperature.set(at, base[at] + means[at]);
    } else {
      Real value = means[at] / capacity<C>(metric, at);
      if constexpr (C == z && Terrain) value += metric.level_climb(velocity, at);
      velocity.components[C].set(at, value);
    }
  }
};

}  // namespace wakeline::wind
