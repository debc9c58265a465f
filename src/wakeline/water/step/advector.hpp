#pragma once

#include "wakeline/water/kernels/advection.hpp"
#include "wakeline/water/step/fields.hpp"

namespace wakeline::water {

/// Carries the velocity, the dye and the bloom along with the water.
template <class Real, class Launcher>
class Advector {
 public:
  Advector(const Scheme& scheme, Launcher& launcher, Fields<Real>& fields)
      : scheme_(scheme), model_(scheme.model), launcher_(launcher), fields_(fields) {}

  void advect(const Flow<Real>& flow, std::int64_t step) {
    const Range cells = fields_[Field::dye].range(), faces = faces_of(fields_[Field::dye]);
    const Backtrace<Real> back = backtrace(flow);
    launcher_.for_each(
        faces, anywhere,
        AdvectVelocity<Real>{
            back, {fields_[Field::hull_nearness]}, Real(model_.hull_slip), fields_.spare_faces});
    launcher_.for_each(
        cells, 0,
        AdvectDye<Real>{.back = back,
                        .dye = fields_[Field::dye],
                        .bloom = fields_[Field::bloom],
                        .advected_dye = fields_.spare[0],
                        .advected_bloom = fields_.spare[1],
                        .dye_kept = kept(model_.dye_fade),
                        .bloom_kept = kept(model_.bloom_fade),
                        .streaking = streaking(step),
                        .streaks = Noise<Real>::in(scheme_.noise_frame({0.9, 0.07}, step + 1))});
    launcher_.for_each(
        faces, anywhere,
        Resharpen<Real>{{fields_.spare_faces, back.flow.solids}, back.carrier, fields_.velocity()});
    std::swap(fields_[Field::dye], fields_.spare[0]);
    std::swap(fields_[Field::bloom], fields_.spare[1]);
  }

 private:
  Real kept(double fade) const { return Real(std::exp(-scheme_.per_step(fade))); }

  /// Noise costs half of the dye's advection, so faint streaks are laid on every few steps.
  Real streaking(std::int64_t step) const {
    constexpr double unseen = 0.01, most_steps = 8;
    const int steps = int(clamped(unseen / scheme_.per_step(model_.noise), 1, most_steps));
    return step % steps == 0 ? 1 - kept(steps * model_.noise) : 0;
  }

  Backtrace<Real> backtrace(const Flow<Real>& flow) const {
    const Vec2 half_size = 0.5 * model_.size() / model_.grid.spacing, usual = -scheme_.drift(1);
    return {.flow = flow,
            .carrier = pair_of<Real>(scheme_.carrier),
            .usual_way = {int(usual.x()), int(usual.y())},
            .middle = pair_of<Real>(half_size - Vec2{0.5, 0.5}),
            .per_half_size = {Real(1 / half_size.x()), Real(1 / half_size.y())},
            .center_dissipation = Real(scheme_.per_step(model_.center_dissipation)),
            .edge_bleed = Real(scheme_.edge_bleed()),
            .per_margin = Real(1 / scheme_.margin())};
  }

  const Scheme& scheme_;
  const Model& model_;
  Launcher& launcher_;
  Fields<Real>& fields_;
};

}  // namespace wakeline::water
