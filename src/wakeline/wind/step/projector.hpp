#pragma once

#include "wakeline/wind/step/halos.hpp"

namespace wakeline::wind {

Breakdown no_convergence(int iterations, double divergence, double tolerance);

/// Makes a velocity conserve mass, by the gradient of a pressure.
/// `Poisson` solves the pressure equation over flat ground.
template <class Real, class Launcher, class Poisson>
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
    *scalars_.on_host() = {};
    if (!geometry.has_terrain()) return;
    residual_ = storage.field();
    direction_ = storage.field();
    work_ = storage.field();
  }

  const View<Real> pressure;

  /// The pressure acts for `step`: a duration over the spacing. Leaves all ghosts current.
  void project(const Velocity<Real>& velocity, Real step, double progress) {
    halos_.fill_for_outflow(velocity, progress);
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      const View<Real>& source = terrain ? residual_ : pressure;
      launcher_.for_each(part_.cells(), 1,
                         PressureSource<Real, terrain>{geometry_.template metric<terrain>(),
                                                       velocity, 1 / step, source});
      terrain ? iterate(step, progress) : poisson_.solve(source, pressure);
      halos_.fill_mirrored(pressure);
      launcher_.for_each(
          part_.cells(), 1,
          SubtractGradient<Real, terrain>{geometry_.template closed_metric<terrain>(), pressure,
                                          step, velocity});
    });
    halos_.fill(velocity, progress);
  }

  /// Call the first before the launcher finishes, and the second after. It throws Breakdown if a
  /// projection did not converge.
  void queue_outcome() const {
    if (geometry_.has_terrain() && is_alone()) scalars_.queue_download(1);
  }
  void check_outcome() const {
    Scalars& cg = *scalars_.on_host();
    if (!geometry_.has_terrain() || !std::exchange(cg.has_failed, false)) return;
    scalars_.queue_upload(1);
    throw no_convergence(cg.iteration, cg.divergence, cg.tolerance);
  }
  std::int64_t iterations() const { return scalars_.on_host()->iterations; }

 private:
  using Scalars = ConjugateGradients<Real>;

  /// On the rms divergence times the spacing, over the reference speed. The first two stages of a
  /// step may leave more, since the last one removes it.
  static constexpr double tolerance = sizeof(Real) == 4 ? 1e-5 : 1e-10, slack_within_step = 10;

  bool is_alone() const { return part_.ranks.count() == 1; }

  /// Conjugate gradients from the last pressure, preconditioned by the solver for flat ground.
  void iterate(double step, double progress) {
    const Model& model = part_.model;
    const double mean_mass = model.mesh.size().z() / model.mesh.grid().bounds().size().z();
    update_ = {double(model.mesh.grid().cell_count()), step, mean_mass * model.reference_speed,
               tolerance * (progress < 1 ? slack_within_step : 1)};
    const Scalars* cg = scalars_.on_device();
    const auto iteration = [&] {
      poisson_.solve(residual_, work_);
      take_product(InnerProduct::r_z, residual_, work_);
      combine(direction_, work_, &cg->beta, direction_);
      halos_.fill_mirrored(direction_);
      apply_laplacian(direction_, false, work_);
      update_scalars(InnerProduct::d_ad, 0);
      combine(pressure, pressure, &cg->alpha, direction_);
      combine(residual_, residual_, &cg->minus_alpha, work_);
      take_product(InnerProduct::r_r, residual_, residual_);
    };

    apply_laplacian(pressure, true, residual_);
    update_scalars(InnerProduct::first_r_r, 1);
    if (is_alone()) return launcher_.repeat(&cg->goes_on, iteration);
    while (scalars_.on_host()->goes_on) iteration();
  }

  void apply_laplacian(const View<Real>& field, bool subtracts, const View<Real>& out) {
    const ApplyLaplacian<Real> kernel{
        {geometry_.template closed_metric<true>(), field}, subtracts, out};
    launcher_.reduce(part_.cells(), 1, kernel, sums_.on_device());
  }
  void take_product(InnerProduct kind, const View<Real>& a, const View<Real>& b) {
    launcher_.reduce(part_.cells(), 0, Product<Real>{a, b}, sums_.on_device());
    update_scalars(kind, 0);
  }
  void combine(const View<Real>& out, const View<Real>& a, const Real* factor,
               const View<Real>& b) {
    launcher_.for_each(part_.cells(), 0, Combine<Real>{out, a, factor, b});
  }

  /// From a term of the last reduction. Several ranks add theirs up, and decide, on the host.
  void update_scalars(InnerProduct kind, int term) {
    update_.kind = kind;
    update_.value = (is_alone() ? sums_.on_device() : sums_.on_host()) + term;
    update_.scalars = is_alone() ? scalars_.on_device() : scalars_.on_host();
    if (is_alone()) return launcher_.once(update_);
    sums_.queue_download(2);
    launcher_.finish();
    part_.ranks.add_up({sums_.on_host() + term, 1});
    update_();
    scalars_.queue_upload(1);
  }

  Launcher& launcher_;
  const Part& part_;
  const Geometry<Real>& geometry_;
  Halos<Real, Launcher>& halos_;
  Poisson poisson_;
  View<Real> residual_, direction_, work_;
  exec::MirroredArray<double> sums_{launcher_, 2};
  exec::MirroredArray<Scalars> scalars_{launcher_, 1};
  UpdateScalars<Real> update_{};
};

}  // namespace wakeline::wind
