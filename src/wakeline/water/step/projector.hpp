#pragma once

#include <limits>

#include "wakeline/water/step/fields.hpp"

namespace wakeline::water {

/// Takes the divergence out of the velocity.
template <class Real, class Launcher>
class Projector {
 public:
  Projector(Launcher& launcher, Fields<Real>& fields) : launcher_(launcher), fields_(fields) {
    *scalars_.on_host() = {};
  }

  void find_conductances(const Solids<Real>& solids) {
    Vec2 finer_gap{1, 1};
    for (int n = 0; n < levels(); ++n) {
      const Vec2 gap = fields_.layout.levels[n].last_gap;
      launcher_.for_each(
          face_pairs(n), anywhere,
          FindConductances<Real>{
              .solids = solids,
              .finer = n > 0 ? level(n - 1).conductance : Pair<Checkered<Real>>{},
              .conductance = level(n).conductance,
              .near_edge_factor = Real(n > 0 ? 1 : 2),
              .far_edge_factor = {Real(finer_gap[x] / gap[x]), Real(finer_gap[y] / gap[y])}});
      launcher_.for_each(pairs(n), 1, FindOpenWater<Real>{level(n)});
      finer_gap = gap;
    }
  }

  void project(const Flow<Real>& flow, Pressure method) {
    launcher_.for_each(pairs(0), anywhere, TakeDivergence<Real>{flow, level(0).source});
    solve(method);
    launcher_.for_each(face_pairs(0), 1, SubtractGradient<Real>{flow.faces, level(0), pressure()});
  }

  /// Call the first before the launcher finishes, and the second after.
  void queue_outcome() const { scalars_.queue_download(1); }
  Projection outcome(Pressure method) const {
    if (method == Pressure::red_black) return {red_black_pairs, false};
    if (method == Pressure::jacobi) return {jacobi_sweeps, false};
    return {scalars_.on_host()->iterations, scalars_.on_host()->fell_short};
  }

 private:
  static constexpr int red_black_pairs = 16, jacobi_sweeps = 20;

  int levels() const { return int(fields_.layout.levels.size()); }
  const MultigridLevel<Real>& level(int n) const { return fields_.levels[n]; }
  Range pairs(int n) const { return level(n).source.pairs(); }
  Range face_pairs(int n) const {
    return {0, 0, level(n).source.columns / 2 + 1, level(n).source.rows + 1};
  }
  View<Real> pressure() const { return fields_[Field::pressure]; }

  /// The two fixed methods go on from the last step's pressure.
  void solve(Pressure method) {
    if (method == Pressure::multigrid) return conjugate_gradients();
    MultigridLevel<Real> equation = level(0);
    launcher_.for_each(pairs(0), 0, CopyPressure<Real>{pressure(), equation.solution, false});
    if (method == Pressure::red_black) relax(0, Checker::red, 2 * red_black_pairs, 1);
    Checkered<Real> next = fields_.direction;
    for (int sweep = 0; method == Pressure::jacobi && sweep < jacobi_sweeps; ++sweep) {
      launcher_.for_each(pairs(0), 1, JacobiSweep<Real>{equation, next});
      std::swap(equation.solution, next);
    }
    launcher_.for_each(pairs(0), 0, CopyPressure<Real>{pressure(), equation.solution, true});
  }

  void relax(int n, Checker first, int half_sweeps, double omega) {
    for (int half = 0; half < half_sweeps; ++half) {
      launcher_.for_each(pairs(n), 1,
                         Relax<Real>{level(n), Checker((int(first) + half) % 2), Real(omega)});
    }
  }

  /// A multigrid V(2, 5) cycle, from a solution of zero. Sweeps cost less than trips through
  /// memory, and with this many one cycle is mostly enough. Restricting from the red cells and
  /// prolonging to them make errors that cancel.
  void cycle(int n) {
    constexpr double omega = 1.35;
    constexpr int coarsest_sweeps = 4;
    launcher_.for_each(pairs(n), n > 0 ? anywhere : 0, StartRelaxing<Real>{level(n)});
    relax(n, Checker::black, 1, 1);
    if (n + 1 == levels()) return relax(n, Checker::red, 2 * coarsest_sweeps, 1);
    relax(n, Checker::red, 1, omega);
    relax(n, Checker::black, 1, 1);

    const Range coarse = pairs(n + 1);
    launcher_.for_each({0, 0, coarse.high[x], 2 * coarse.high[y] - 1}, 2,
                       RestrictResidual<Real>{level(n), level(n + 1).source});
    cycle(n + 1);
    launcher_.for_each({0, 0, (pairs(n).high[x] + 1) / 2, pairs(n).high[y]}, anywhere,
                       AddCorrection<Real>{level(n + 1), level(n).solution});

    relax(n, Checker::black, 1, 1);
    relax(n, Checker::red, 8, omega);
    relax(n, Checker::red, 1, 1);
  }

  /// Preconditioned by the cycle, which alone would stall at walls too thin for its coarse levels.
  void conjugate_gradients() {
    const Checkered<Real> direction = fields_.direction;
    const double rounding =
        squared(std::numeric_limits<Real>::epsilon()) * direction.columns * direction.rows;
    ConjugateGradients<Real>* const cg = scalars_.on_device();
    const auto improve_pressure = [&](bool is_first) {
      cycle(0);
      launcher_.reduce(pairs(0), 1,
                       TakeProducts<Real>{level(0), is_first ? Checkered<Real>{} : direction},
                       products_.data());
      launcher_.once(UpdateScalars<Real>{products_.data(), cg, rounding, is_first});
      launcher_.for_each(
          pairs(0), 0, StepPressure<Real>{level(0).solution, direction, pressure(), cg, is_first});
    };
    improve_pressure(true);
    launcher_.repeat(&cg->goes_on, [&] {
      launcher_.for_each(pairs(0), 1, StepResidual<Real>{level(0), direction, cg});
      improve_pressure(false);
    });
  }

  Launcher& launcher_;
  Fields<Real>& fields_;
  exec::DeviceArray<double> products_{launcher_, TakeProducts<Real>::sums};
  exec::MirroredArray<ConjugateGradients<Real>> scalars_{launcher_, 1};
};

}  // namespace wakeline::water
