#pragma once

#include "wakeline/water/kernels/checkered.hpp"
#include "wakeline/water/kernels/flow.hpp"
#include "wakeline/water/limits.hpp"

// The equation A p = −div u, where (A p) is the sum over a cell's faces of k (p − its neighbour's).
// The conductance k is 1 at an open face and 0 at a solid's. The floor's edges hold p = 0.
namespace wakeline::water {

/// That equation on one grid.
template <class Real>
struct MultigridLevel {
  Pair<Checkered<Real>> conductance;
  Checkered<Real> source, solution;
  /// By row and pack of pairs: whether k is 1 at all of its faces, and so need not be read.
  bool* open_water;

  template <class Value>
  WAKELINE_INLINE bool& is_open(Comb<Value> at) const {
    return open_water[at.j * (source.pitch / 2) + unsigned(at.i) / Site<Value>::lanes];
  }
  /// `term(k, neighbour)` for each of the four faces in turn.
  template <class Value, class Term>
  WAKELINE_INLINE void for_each_face(Comb<Value> at, const Term& term) const {
    const Comb<Value> east = at.moved(1, 0), north = at.moved(0, 1);
    term(conductance[x][at], at.moved(-1, 0));
    term(conductance[x][east], east);
    term(conductance[y][at], at.moved(0, -1));
    term(conductance[y][north], north);
  }
  /// `sum`, and k `of(neighbour)` over the four faces.
  template <class Value, class Function>
  WAKELINE_INLINE Value over_faces(Comb<Value> at, Value sum, const Function& of) const {
    if (is_open(at)) {
      for_each_face(at, [&](const Value&, Comb<Value> next) { sum = sum + of(next); });
    } else {
      for_each_face(at, [&](const Value& k, Comb<Value> next) {
        sum = exec::multiply_add(k, of(next), sum);
      });
    }
    return sum;
  }

  template <class Value>
  WAKELINE_INLINE Value apply(const Checkered<Real>& p, Comb<Value> at) const {
    const Value own = p[at];
    return source.inside(at,
                         over_faces(at, Value(0), [&](Comb<Value> next) { return own - p[next]; }));
  }

  template <class Value>
  WAKELINE_INLINE Value residual(Comb<Value> at) const {
    return source[at] - apply(solution, at);
  }

  /// The value at which the cell's equation holds, given its source and the sum of k p around it.
  template <class Value>
  WAKELINE_INLINE Value balanced(Comb<Value> at, const Value& sum) const {
    if (is_open(at)) return sum * 0.25F;
    const Value diagonal = over_faces(at, Value(0), [](Comb<Value>) { return Value(1); });
    return where(diagonal > Value(0), sum / diagonal);
  }
  template <class Value>
  WAKELINE_INLINE Value relaxed(Comb<Value> at) const {
    return balanced(at,
                    over_faces(at, source[at], [&](Comb<Value> next) { return solution[next]; }));
  }
};

/// A coarse face has the mean conductance of its two fine ones. An edge's is divided by its
/// distance from the nearest centre, which on a coarse level need not be half a cell.
template <class Real>
struct FindConductances {
  Solids<Real> solids;
  Pair<Checkered<Real>> finer;  ///< none on the finest level
  Pair<Checkered<Real>> conductance;
  Real near_edge_factor;
  Pair<Real> far_edge_factor;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    conductance[x].fill(pairs, [&](Site<Value> face) { return across<x>(face); });
    conductance[y].fill(pairs, [&](Site<Value> face) { return across<y>(face); });
  }

  template <int Axis, class Value>
  WAKELINE_INLINE Value across(Site<Value> face) const {
    const auto last = [](const Checkered<Real>& faces) {
      return (Axis == x ? faces.columns : faces.rows) - 1;
    };
    const Value index = center_of(face)[Axis];
    const auto is_last = index >= Value(Real(last(conductance[Axis])));
    const Value factor = select(is_last, Value(far_edge_factor[Axis]),
                                select(index > Value(0), Value(1), Value(near_edge_factor)));
    const Checkered<Real>& fine = finer[Axis];
    if (fine.origin == nullptr) return where(solids.template is_open<Axis>(face), factor);

    const auto sum_from = [&](auto first) {
      return fine[first] + fine[first.template next<1 - Axis>()];
    };
    const int row = Axis == y && face.j >= last(conductance[y]) ? last(fine) : 2 * face.j;
    Value sum = sum_from(Comb<Value>{face.i, row, 0});
    if constexpr (Axis == x)
      sum = select(is_last, Value(sum_from(Comb<Real>{0, row, last(fine)})), sum);
    return sum * factor * 0.5F;
  }
};

template <class Real>
struct FindOpenWater {
  MultigridLevel<Real> level;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    Value departure(0);
    unroll<2>([&](auto half) {
      level.for_each_face(comb_of(pairs, half), [&](const Value& k, Comb<Value>) {
        departure = departure + magnitude(k - 1.0F);
      });
    });
    level.is_open(comb_of(pairs, 0)) = !any(departure > Value(0));
  }
};

template <class Real>
struct TakeDivergence {
  Flow<Real> flow;
  Checkered<Real> source;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    source.fill(pairs, [&](Site<Value> at) { return -flow.divergence(at); });
  }
};

/// Half a sweep of red–black Gauss–Seidel, which may be over-relaxed.
template <class Real>
struct Relax {
  MultigridLevel<Real> level;
  Checker color;
  Real omega;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    const Comb<Value> at = of_color(pairs, color);
    const Value next = level.relaxed(at);
    level.solution.set(at, omega == 1 ? next : mix(level.solution[at], next, Value(omega)));
  }
};

/// The red half, from a solution of zero.
template <class Real>
struct StartRelaxing {
  MultigridLevel<Real> level;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    const Comb<Value> at = of_color(pairs, Checker::red);
    level.solution.set(at, level.balanced(at, level.source[at]));
  }
};

template <class Real>
struct JacobiSweep {
  MultigridLevel<Real> level;
  Checkered<Real> next;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    unroll<2>(
        [&](auto half) { next.set(comb_of(pairs, half), level.relaxed(comb_of(pairs, half))); });
  }
};

/// Sums the residuals of each coarse cell's fine ones. The black ones have just been relaxed, and
/// have none. A site is a pair of coarse columns and a fine row, the first of the two.
template <class Real>
struct RestrictResidual {
  MultigridLevel<Real> fine;
  Checkered<Real> coarse_source;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    if (at.j % 2 == 1) return;
    coarse_source.fill(
        Site<Value>{at.i, at.j / 2}, [&](Site<Value> coarse) __attribute__((always_inline)) {
          return fine.residual(Comb<Value>{coarse.i, at.j, 0}) +
                 fine.residual(Comb<Value>{coarse.i, at.j + 1, 1});
        });
  }
};

/// Prolongs the coarse solution to the red cells, linearly within each coarse cell; the black ones
/// are relaxed next. Its slopes leave out the faces of solids. A site is a pair of coarse columns
/// and a fine row.
template <class Real>
struct AddCorrection {
  MultigridLevel<Real> coarse;
  Checkered<Real> fine;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    // The red cells lie a quarter of a coarse cell from its centre, along its rising diagonal.
    const Value eighth(at.j % 2 == 0 ? -0.125F : 0.125F);
    const auto correction = [&](int half) {
      const Comb<Value> cell{at.i, at.j / 2, half};
      return exec::multiply_add(eighth, rise<x>(cell) + rise<y>(cell), coarse.solution[cell]);
    };
    weave(at, correction(0), correction(1), [&](Site<Value> pairs, const Value& value) {
      // The second pack may lie beyond its half of the row, on the cells of the next.
      if (2 * pairs.i >= fine.columns) return;
      fine.set(of_color(pairs, Checker::red), fine[of_color(pairs, Checker::red)] + value);
    });
  }

  /// Over two coarse cells.
  template <int Axis, class Value>
  WAKELINE_INLINE Value rise(Comb<Value> cell) const {
    const auto flux = [&](Comb<Value> face) {
      return coarse.conductance[Axis][face] *
             (coarse.solution[face] - coarse.solution[face.template next<Axis>(-1)]);
    };
    return flux(cell) + flux(cell.template next<Axis>(1));
  }
};

/// The inner products of one iteration of conjugate gradients. With the residual r, the cycle's
/// answer z and the last direction d, they are in this order.
struct Products {
  double r_r, r_z, z_az, z_ad, r_az, r_ad, az_az, az_ad, ad_ad;
};

template <class Real>
struct TakeProducts {
  static constexpr int sums = 9, maxima = 0;

  MultigridLevel<Real> level;
  Checkered<Real> direction;  ///< none in the first iteration

  template <class Value>
  WAKELINE_INLINE std::array<Value, sums> operator()(Site<Value> pairs) const {
    const Comb<Value> even = comb_of(pairs, 0), odd = comb_of(pairs, 1);
    const Pair<Value> r{level.source[even], level.source[odd]},
        z{level.solution[even], level.solution[odd]};
    const Pair<Value> az{level.apply(level.solution, even), level.apply(level.solution, odd)};
    Pair<Value> ad{Value(0), Value(0)};
    if (direction.origin != nullptr)
      ad = {level.apply(direction, even), level.apply(direction, odd)};
    return {inner(r, r),  inner(r, z),   inner(z, az),  inner(z, ad), inner(r, az),
            inner(r, ad), inner(az, az), inner(az, ad), inner(ad, ad)};
  }
};

/// The scalars of conjugate gradients. They stay in the launcher's memory, so that the host need
/// not wait for them.
template <class Real>
struct ConjugateGradients {
  double enough;  ///< the r · r at which it stops
  double d_ad;
  Real alpha, beta;
  int iterations, goes_on;
  bool fell_short;
};

/// The cycle is not symmetric, so each direction is made conjugate to the last (Notay 2000). The
/// products also give the next residual's norm, which saves a trip through memory.
template <class Real>
struct UpdateScalars {
  const double* products;  ///< as TakeProducts lists them
  ConjugateGradients<Real>* scalars;
  double rounding;  ///< the r · r that rounding alone leaves
  bool is_first;

  WAKELINE_INLINE void operator()() const {
    ConjugateGradients<Real>& cg = *scalars;
    const Products p{products[0], products[1], products[2], products[3], products[4],
                     products[5], products[6], products[7], products[8]};
    if (is_first) cg.enough = std::max(squared(limits::divergence_left) * p.r_r, rounding);
    const double beta = is_first ? 0 : p.z_ad / cg.d_ad;
    cg.d_ad = p.z_az - beta * p.z_ad;
    const double alpha = cg.d_ad > 0 ? p.r_z / cg.d_ad : 0;
    const double next_r_r =
        p.r_r - 2 * alpha * (p.r_az - beta * p.r_ad) +
        squared(alpha) * (p.az_az - 2 * beta * p.az_ad + squared(beta) * p.ad_ad);
    cg.alpha = Real(alpha);
    cg.beta = Real(beta);
    cg.iterations = is_first ? 1 : cg.iterations + 1;
    cg.fell_short = !(next_r_r <= cg.enough);
    cg.goes_on = int(cg.fell_short && alpha != 0 && cg.iterations < limits::max_iterations);
  }
};

/// d = z − β d, and p = p + α d. The first iteration starts both from zero.
template <class Real>
struct StepPressure {
  Checkered<Real> answer, direction;
  View<Real> pressure;
  const ConjugateGradients<Real>* scalars;
  bool is_first;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    const ConjugateGradients<Real> cg = *scalars;
    const auto step = [&](int half) {
      const Comb<Value> at = comb_of(pairs, half);
      const Value d = is_first ? answer[at] : answer[at] - direction[at] * cg.beta;
      if (cg.goes_on) direction.set(at, d);
      return d * cg.alpha;
    };
    weave(pairs, step(0), step(1), [&](Site<Value> at, const Value& change) {
      pressure.set(at, is_first ? change : pressure[at] + change);
    });
  }
};

/// r = r − α A d.
template <class Real>
struct StepResidual {
  MultigridLevel<Real> level;
  Checkered<Real> direction;
  const ConjugateGradients<Real>* scalars;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    unroll<2>([&](auto half) {
      const Comb<Value> at = comb_of(pairs, half);
      level.source.set(at, level.source[at] - level.apply(direction, at) * scalars->alpha);
    });
  }
};

/// Between a plain field and a checkered one, either way.
template <class Real>
struct CopyPressure {
  View<Real> plain;
  Checkered<Real> checkered;
  bool to_plain;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    if (!to_plain) return checkered.fill(pairs, [&](Site<Value> at) { return plain[at]; });
    checkered.spread(pairs, [&](Site<Value> at, const Value& value) { plain.set(at, value); });
  }
};

template <class Real>
struct SubtractGradient {
  Pair<View<Real>> velocity;
  MultigridLevel<Real> level;
  View<Real> pressure;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> pairs) const {
    along<x>(pairs);
    along<y>(pairs);
  }

  template <int Axis, class Value>
  WAKELINE_INLINE void along(Site<Value> pairs) const {
    const auto subtract = [&](Site<Value> face, const Value& k) {
      const Value rise = pressure[face] - pressure[face.template next<Axis>(-1)];
      velocity[Axis].set(face, velocity[Axis][face] - k * rise);
    };
    if (level.is_open(comb_of(pairs, 0))) return weave(pairs, Value(1), Value(1), subtract);
    level.conductance[Axis].spread(pairs, subtract);
  }
};

}  // namespace wakeline::water
