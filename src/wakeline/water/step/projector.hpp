#pragma once

#include <bit>
#include <limits>

#include "wakeline/water/limits.hpp"
#include "wakeline/water/step/fields.hpp"

namespace wakeline::water {

/// Takes the divergence out of the velocity.
template <class Real, class Launcher>
class Projector {
 public:
  Projector(Launcher& launcher, Fields<Real>& fields) : launch_(launcher), fields_(fields) {}

  void find_conductances(const Solids<Real>& solids) {
    Vec2 finer_gap{1, 1};
    for (int n = 0; n < levels(); ++n) {
      const Vec2 gap = fields_.layout.levels[n].last_gap;
      launch_(faces_of(level(n).source), anywhere,
              FindConductances<Real>{
                  .solids = solids,
                  .finer = n > 0 ? level(n - 1).conductance : Pair<View<Real>>{},
                  .conductance = level(n).conductance,
                  .near_edge_factor = Real(n > 0 ? 1 : 2),
                  .far_edge_factor = {Real(finer_gap[x] / gap[x]), Real(finer_gap[y] / gap[y])}});
      finer_gap = gap;
    }
  }

  Projection project(const Flow<Real>& flow, Pressure method) {
    launch_(cells(), anywhere, TakeDivergence<Real>{flow, level(0).source});
    const Projection result = solve(method);
    launch_(faces_of(pressure()), 1,
            SubtractGradient<Real>{flow.faces, fields_.conductance, pressure()});
    return result;
  }

 private:
  int levels() const { return int(fields_.layout.levels.size()); }
  Level<Real> level(int n) const {
    return n > 0 ? fields_.coarse[n - 1]
                 : Level<Real>{fields_.conductance, fields_.spare[0], fields_.spare[1]};
  }
  Region cells() const { return level(0).source.region(); }
  View<Real> pressure() const { return fields_[Field::pressure]; }

  /// The two fixed methods go on from the last step's pressure.
  Projection solve(Pressure method) {
    constexpr int red_black_pairs = 16, jacobi_sweeps = 20;
    if (method == Pressure::multigrid) return conjugate_gradients();
    Level<Real> equation{fields_.conductance, level(0).source, pressure()};
    if (method == Pressure::red_black) {
      relax(equation, red_black_pairs);
      return {red_black_pairs, false};
    }
    View<Real> next = level(0).solution;
    for (int sweep = 0; sweep < jacobi_sweeps; ++sweep) {
      launch_(cells(), 1, JacobiSweep<Real>{equation, next});
      std::swap(equation.solution, next);
    }
    return {jacobi_sweeps, false};
  }

  void relax(const Level<Real>& equation, int pairs) {
    for (int half = 0; half < 2 * pairs; ++half) {
      launch_(equation.source.region(), 1, Relax<Real>{equation, half % 2});
    }
  }

  /// V(1, 2), from a solution of zero.
  void cycle(int n) {
    constexpr int coarsest_pairs = 4;
    const Level<Real> fine = level(n);
    launch_(fine.source.region(), n > 0 ? anywhere : 0, StartRelaxing<Real>{fine});
    launch_(fine.source.region(), 1, Relax<Real>{fine, 1});
    if (n + 1 == levels()) return relax(fine, coarsest_pairs);

    const Level<Real> coarse = level(n + 1);
    launch_(row_pairs_of(coarse.source), 2, RestrictResidual<Real>{fine, coarse.source});
    cycle(n + 1);
    launch_(halves_of(fine.source), anywhere, AddCorrection<Real>{coarse, fine.solution});
    relax(fine, 2);
  }

  /// Preconditioned by the cycle, which alone would stall at walls too thin for its coarse levels.
  /// It is not symmetric, so each direction is made conjugate to the last (Notay 2000). The
  /// products also give the next residual's norm, which saves a trip through memory.
  Projection conjugate_gradients() {
    const View<Real> direction = fields_.spare[2];
    const double rounding =
        squared(std::numeric_limits<Real>::epsilon()) * direction.columns * direction.rows;
    double enough = 0, d_ad = 0;
    for (int iteration = 1;; ++iteration) {
      const bool is_first = iteration == 1;
      cycle(0);
      const auto sums = std::bit_cast<Products>(launch_.sum(
          cells(), 1, TakeProducts<Real>{level(0), is_first ? View<Real>{} : direction}));
      if (is_first) enough = std::max(squared(limits::divergence_left) * sums.r_r, rounding);

      const double beta = is_first ? 0 : sums.z_ad / d_ad;
      d_ad = sums.z_az - beta * sums.z_ad;
      const double alpha = d_ad > 0 ? sums.r_z / d_ad : 0;
      launch_(cells(), 0,
              StepPressure<Real>{level(0).solution, direction, pressure(), Real(alpha), Real(beta),
                                 is_first});

      const double left =
          sums.r_r - 2 * alpha * (sums.r_az - beta * sums.r_ad) +
          squared(alpha) * (sums.az_az - 2 * beta * sums.az_ad + squared(beta) * sums.ad_ad);
      if (left <= enough || alpha == 0 || iteration == limits::max_iterations) {
        return {iteration, !(left <= enough)};
      }
      launch_(cells(), 1, StepResidual<Real>{level(0), direction, Real(alpha)});
    }
  }

  Launcher& launch_;
  Fields<Real>& fields_;
};

}  // namespace wakeline::water
