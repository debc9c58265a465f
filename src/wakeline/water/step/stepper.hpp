#pragma once

#include "wakeline/water/kernels/advection.hpp"
#include "wakeline/water/kernels/vorticity.hpp"
#include "wakeline/water/step/painter.hpp"
#include "wakeline/water/step/projector.hpp"
#include "wakeline/water/step/waves.hpp"

namespace wakeline::water {

/// The passes, for any launcher. `launch_(region, reach, kernel)` queues a kernel that shares data
/// with those before it over at most `reach` rows.
template <class Real, class Launcher>
class Stepper final : public Backend {
 public:
  template <class Processor>
  Stepper(const Scheme& scheme, Processor& processor)
      : scheme_(scheme),
        model_(scheme.model),
        launch_(processor, model_.grid.cells),
        fields_(launch_.memory(), model_.grid.cells),
        waves_(scheme, launch_, fields_),
        projector_(launch_, fields_),
        painter_(scheme, launch_, fields_),
        row_(model_.grid.cells[x] + 1) {}

  void draw(std::span<const Stroke> strokes) override {
    for (const Stroke& stroke : strokes) {
      const Vec2 line = stroke.to - stroke.from;
      const Box2 bounds = Box2{stroke.from, stroke.from}.joined({stroke.to, stroke.to});
      launch_(part_of(cells(), bounds.grown(stroke.radius + Scheme::horizon)), 0,
              Draw<Real>{fields_[Field::nearness], fields_[Field::hull_nearness],
                         pair_of<Real>(stroke.from), pair_of<Real>(line),
                         Real(1 / std::max(dot(line, line), 1e-6)), Real(stroke.radius),
                         stroke.erases});
    }
    if (!strokes.empty()) find_walls();
  }

  void find_walls() override {
    projector_.find_conductances(flow().solids);
    launch_.finish();
  }

  void advect(std::int64_t step) override {
    const Backtrace<Real> back = backtrace();
    launch_(
        faces(), anywhere,
        AdvectVelocity<Real>{
            back, {fields_[Field::hull_nearness]}, Real(model_.hull_slip), fields_.spare_faces});
    launch_(
        cells(), 0,
        AdvectDye<Real>{.back = back,
                        .dye = fields_[Field::dye],
                        .bloom = fields_[Field::bloom],
                        .advected_dye = fields_.spare[0],
                        .advected_bloom = fields_.spare[1],
                        .dye_kept = kept(model_.dye_fade),
                        .bloom_kept = kept(model_.bloom_fade),
                        .streaking = 1 - kept(model_.noise),
                        .streaks = Noise<Real>::in(scheme_.noise_frame({0.9, 0.07}, step + 1))});
    launch_(
        faces(), anywhere,
        Resharpen<Real>{{fields_.spare_faces, back.flow.solids}, back.carrier, fields_.velocity()});
    launch_.finish();
    std::swap(fields_[Field::dye], fields_.spare[0]);
    std::swap(fields_[Field::bloom], fields_.spare[1]);
  }

  void splat(std::span<const Splats> trails) override {
    for (const Splats& trail : trails) {
      Splat<Real> kernel{.flow = flow(),
                         .dye = fields_[Field::dye],
                         .bloom = fields_[Field::bloom],
                         .count = trail.count,
                         .velocity = pair_of<Real>(trail.velocity),
                         .grip = Real(trail.grip),
                         .dye_gain = Real(trail.dye),
                         .bloom_gain = Real(trail.bloom),
                         .max_force = Real(trail.max_force)};
      std::ranges::transform(trail.blobs, kernel.points.begin(), Gaussian<Real>::of);
      const Box2 bounds = trail.blobs[0].bounds().joined(trail.blobs[trail.count - 1].bounds());
      launch_(part_of(faces(), bounds), 0, kernel);
    }
    launch_.finish();
  }

  void ripple(std::span<const Drop> drops, std::int64_t step) override {
    waves_.add(drops);
    waves_.wash_hulls(step);
    waves_.drift_foam(step);
    waves_.propagate(step);
    waves_.push(flow());
    launch_.finish();
  }

  void confine_vorticity() override {
    constexpr double least_slope = 60;  // of the vorticity, in 1/(m s)
    constexpr double weak_spin = 2;     // of the confinement; below 1, eddies can last for ever
    if (model_.confinement == 0) return;
    const View<Real> curl = fields_.spare[0];
    launch_(cells(), anywhere,
            Curl<Real>{flow(), curl, Real(model_.shedding), Real(1 / scheme_.rim())});
    launch_(faces(), 2,
            ConfineVorticity<Real>{flow(), curl, Real(scheme_.per_step(model_.confinement)),
                                   Real(scheme_.per_step(least_slope) * model_.grid.spacing),
                                   Real(weak_spin * scheme_.per_step(model_.confinement))});
    launch_.finish();
  }

  Projection project() override {
    const Projection result = projector_.project(flow(), model_.pressure);
    launch_.finish();
    return result;
  }

  void compose_picture(std::int64_t step) override {
    painter_.paint(step);
    launch_.finish();
  }

  Census take_census() override {
    return std::bit_cast<Census>(
        launch_.sum(cells(), anywhere,
                    TakeCensus<Real>{flow(), fields_[Field::height], fields_[Field::dye],
                                     pair_of<Real>(scheme_.carrier)}));
  }

  void read(Field field, Cell2 first, std::span<double> values) override {
    copy(row_.data(), fields_[field].address(first[x], first[y]), values.size());
    std::copy_n(row_.begin(), values.size(), values.begin());
  }

  void write(Field field, Cell2 first, std::span<const double> values) override {
    std::ranges::copy(values, row_.begin());
    copy(fields_[field].address(first[x], first[y]), row_.data(), values.size());
  }

 private:
  Region cells() { return fields_[Field::dye].region(); }
  Region faces() { return faces_of(fields_[Field::dye]); }
  Flow<Real> flow() {
    return {fields_.velocity(), {fields_[Field::nearness]}, Real(scheme_.top_speed)};
  }
  Real kept(double fade) const { return Real(std::exp(-scheme_.per_step(fade))); }

  Backtrace<Real> backtrace() {
    const Vec2 half_size = 0.5 * model_.size() / model_.grid.spacing, usual = -scheme_.drift(1);
    return {.flow = flow(),
            .carrier = pair_of<Real>(scheme_.carrier),
            .usual_way = {int(usual.x()), int(usual.y())},
            .middle = pair_of<Real>(half_size - Vec2{0.5, 0.5}),
            .per_half_size = {Real(1 / half_size.x()), Real(1 / half_size.y())},
            .center_dissipation = Real(scheme_.per_step(model_.center_dissipation)),
            .edge_bleed = Real(scheme_.edge_bleed()),
            .per_margin = Real(1 / scheme_.margin())};
  }

  void copy(Real* to, const Real* from, std::size_t count) {
    launch_.memory().copy(to, from, count * sizeof(Real));
    launch_.finish();
  }

  const Scheme& scheme_;
  const Model& model_;
  Launcher launch_;
  Fields<Real> fields_;
  Waves<Real, Launcher> waves_;
  Projector<Real, Launcher> projector_;
  Painter<Real, Launcher> painter_;
  std::vector<Real> row_;
};

}  // namespace wakeline::water
