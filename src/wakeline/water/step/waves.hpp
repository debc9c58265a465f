#pragma once

#include "wakeline/water/kernels/ripples.hpp"
#include "wakeline/water/step/fields.hpp"

namespace wakeline::water {

/// The surface, and the foam that drifts on it.
template <class Real, class Launcher>
class Waves {
 public:
  Waves(const Scheme& scheme, Launcher& launcher, Fields<Real>& fields)
      : scheme_(scheme), model_(scheme.model), launcher_(launcher), fields_(fields) {}

  void add(std::span<const Drop> drops) {
    launcher_.for_each_patch(cells(), int(drops.size()), [&](int n) {
      const Drop& drop = drops[n];
      return exec::Patch<AddRipple<Real>>{
          part_of(cells(), drop.bump.bounds().joined(drop.lobe.bounds())),
          {surface(),
           solids(),
           Gaussian<Real>::of(drop.bump),
           Gaussian<Real>::of(drop.lobe),
           Real(drop.rise),
           {int(std::round(drop.origin.x())), int(std::round(drop.origin.y()))}}};
    });
  }

  void wash_hulls(std::int64_t step) {
    constexpr double heaping = 0.25, churning = 0.3;  // s, so that they give a height
    constexpr double shaping = 20, frothing = 9;      // 1/m
    const double width = std::min<double>(4 * scheme_.rim(), Scheme::horizon);
    const double passing = norm(model_.carrier) * model_.time_step;
    if (model_.hulls.empty() || model_.wash * passing == 0) return;
    Box2 bounds = model_.hulls[0].shape.bounds();
    for (const Hull& hull : model_.hulls) bounds = bounds.joined(hull.shape.bounds());
    bounds = {scheme_.place(bounds.low), scheme_.place(bounds.high)};
    // The chop drifts at a third of the water's speed. If it kept up, it would make no waves.
    launcher_.for_each(
        part_of(cells(), bounds.grown(Scheme::horizon)), 0,
        Wash<Real>{.surface = surface(),
                   .dye = fields_[Field::dye],
                   .bloom = fields_[Field::bloom],
                   .solids = solids(),
                   .hulls = {fields_[Field::hull_nearness]},
                   .chop = Noise<Real>::in(scheme_.noise_frame({0.13, 0.3}, step / 3)),
                   .heaping = pair_of<Real>(scheme_.cells(model_.wash * heaping) * model_.carrier),
                   .churning = Real(scheme_.cells(model_.wash * churning * norm(model_.carrier))),
                   .shaping = Real(shaping * passing),
                   .frothing = Real(model_.wash * frothing * passing),
                   .sharpness = Real(1 / width)});
  }

  void drift_foam(std::int64_t step) {
    constexpr double pitch = 0.11, fade = 0.12;  // m and 1/s
    if (!model_.has_foam) return;
    launcher_.for_each(
        cells(), 0,
        DriftFoam<Real>{drift_between(double(step), double(step + 1)), fields_[Field::foam],
                        fields_.spare[0],
                        Noise<Real>::in(scheme_.noise_frame({pitch, pitch}, step + 1)),
                        Real(std::exp(-scheme_.per_step(fade)))});
    std::swap(fields_[Field::foam], fields_.spare[0]);
  }

  void propagate(std::int64_t step) {
    constexpr double drain = 0.1;  // 1/m; it reflects 1 % of a wave 1.2 m long
    const double crossing = 4 * std::abs(model_.carrier[y]);
    const double side_leak = crossing > 0 ? crossing / std::max(crossing, model_.ripple_speed) : 0;
    const auto time = [&](int substep) {
      return double(step) + double(substep) / scheme_.substeps;
    };
    for (int substep = 0; substep < scheme_.substeps; ++substep) {
      drift_surface(drift_between(time(substep), time(substep + 1)));
      launcher_.for_each(
          cells(), 1,
          Propagate<Real>{surface(), solids(), Real(scheme_.wave_speed), Real(scheme_.wave_damping),
                          Real(std::min(drain * model_.grid.spacing, 0.5)), Real(side_leak)});
      std::swap(fields_[Field::height], fields_[Field::earlier_height]);
    }
  }

  void push(const Flow<Real>& flow) {
    constexpr double unit_rise = 0.6;  // m/s, which pushes as a slope of 1 does
    if (model_.ripple_coupling == 0) return;
    launcher_.for_each(
        cells(), 1,
        CoupleRipples<Real>{flow, surface(), Real(scheme_.force(model_.ripple_coupling)),
                            Real(scheme_.substeps * model_.unit_speed() / unit_rise)});
  }

 private:
  Drift<Real> drift_between(double step, double later) const {
    const Vec2 shift = scheme_.drift(later) - scheme_.drift(step);
    return {solids(), {int(shift.x()), int(shift.y())}};
  }

  void drift_surface(const Drift<Real>& drift) {
    if (drift.shift == Cell2{}) return;
    const auto is_outrun = [&](int axis) {
      return std::abs(model_.carrier[axis]) < model_.ripple_speed;
    };
    Pair<View<Real>>& spare = fields_.spare;
    launcher_.for_each(cells(), anywhere,
                       DriftSurface<Real>{drift,
                                          surface(),
                                          {spare[0], spare[1]},
                                          {is_outrun(x), is_outrun(y)},
                                          Real(is_outrun(x) ? 1 / scheme_.wave_speed : 0)});
    std::swap(fields_[Field::height], spare[0]);
    std::swap(fields_[Field::earlier_height], spare[1]);
  }

  Surface<Real> surface() const { return {fields_[Field::height], fields_[Field::earlier_height]}; }
  Solids<Real> solids() const { return {fields_[Field::nearness]}; }
  Range cells() const { return fields_[Field::height].range(); }

  const Scheme& scheme_;
  const Model& model_;
  Launcher& launcher_;
  Fields<Real>& fields_;
};

}  // namespace wakeline::water
