#pragma once

#include "wakeline/wind/step/halos.hpp"

namespace wakeline::wind {

Breakdown no_convergence(int iterations, double divergence, double tolerance);

/// Makes a velocity conserve mass, by the gradient of a pressure.
template <class Real, class Launcher>
class Projector {
 public:
  Projector(Storage<Real, Launcher>& storage, const Geometry<Real>& geometry,
            Halos<Real, Launcher>& halos)
      : pressure(storage.field()),
        launcher_(storage.launcher),
        part_(storage.part),
        geometry_(geometry),
        halos_(halos),
        poisson_(storage) {
    if (!geometry.has_terrain()) return;
    residual_ = storage.field();
    direction_ = storage.field();
    work_ = storage.field();
  }

  const View<Real> pressure;
  std::int64_t iterations = 0;

  /// The pressure acts for `step`: a duration over the spacing. Leaves all ghosts current.
  void project(const Velocity<Real>& velocity, Real step, double progress) {
    halos_.fill_for_outflow(velocity, progress);
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      const auto metric = geometry_.template metric<terrain>();
      const View<Real>& source = terrain ? residual_ : pressure;
      launcher_.cells(part_.cells(), 1,
                      PressureSource<Real, terrain>{metric, velocity, 1 / step, source});
      terrain ? iterate(step, progress) : poisson_.solve(source, pressure);
      halos_.fill_mirrored(pressure);
      launcher_.cells(part_.cells(), 1,
                      SubtractGradient<Real, terrain>{metric, pressure, step, velocity});
    });
    halos_.fill(velocity, progress);
  }

 private:
  /// On the rms divergence times the spacing, over the reference speed. What the stages within a
  /// step leave, the last one removes.
  static constexpr double tolerance = sizeof(Real) == 4 ? 1e-5 : 1e-10, slack_within_step = 10;
  static constexpr int max_iterations = 200;

  /// Conjugate gradients from the last pressure, preconditioned by the solver for flat ground.
  void iterate(double step, double progress) {
    const Model& model = part_.model;
    const auto cells = double(model.mesh.grid().cell_count());
    const double mean_mass = model.mesh.size().z() / model.mesh.grid().bounds().high.z();
    const double wanted = tolerance * (progress < 1 ? slack_within_step : 1);
    const auto error = [&](double squares) {
      return std::sqrt(squares / cells) * step / (mean_mass * model.reference_speed);
    };

    double left = error(apply(pressure, true, residual_)[1]), alignment = 0;
    for (int n = 0; !(left <= wanted); ++n, ++iterations) {
      if (n == max_iterations || !std::isfinite(left)) throw no_convergence(n, left, wanted);
      poisson_.solve(residual_, work_);
      const double before = std::exchange(alignment, product(residual_, work_));
      combine(direction_, work_, n == 0 ? 0 : alignment / before, direction_);
      halos_.fill_mirrored(direction_);
      const double length = alignment / apply(direction_, false, work_)[0];
      combine(pressure, pressure, length, direction_);
      combine(residual_, residual_, -length, work_);
      left = error(product(residual_, residual_));
    }
  }

  std::vector<double> apply(const View<Real>& field, bool subtracts, const View<Real>& out) {
    const ApplyLaplacian<Real> kernel{{geometry_.template metric<true>(), field}, subtracts, out};
    return launcher_.reduce(part_.cells(), 1, kernel).overall(part_.ranks);
  }
  double product(const View<Real>& a, const View<Real>& b) {
    return launcher_.reduce(part_.cells(), 0, Product<Real>{a, b}).overall(part_.ranks)[0];
  }
  void combine(const View<Real>& out, const View<Real>& a, double factor, const View<Real>& b) {
    launcher_.cells(part_.cells(), 0, Combine<Real>{out, a, Real(factor), b});
  }

  Launcher& launcher_;
  const Part& part_;
  const Geometry<Real>& geometry_;
  Halos<Real, Launcher>& halos_;
  typename Launcher::Poisson poisson_;
  View<Real> residual_, direction_, work_;
};

}  // namespace wakeline::wind
