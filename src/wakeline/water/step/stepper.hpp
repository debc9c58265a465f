#pragma once

#include <bit>

#include "wakeline/water/kernels/vorticity.hpp"
#include "wakeline/water/step/advector.hpp"
#include "wakeline/water/step/obstacles.hpp"
#include "wakeline/water/step/painter.hpp"
#include "wakeline/water/step/projector.hpp"
#include "wakeline/water/step/transfers.hpp"
#include "wakeline/water/step/waves.hpp"

namespace wakeline::water {

/// The passes of a step, for any launcher (see exec/launcher.hpp). Pictures have one of the same
/// kind, in float.
template <class Real, class Launcher, class PictureLauncher>
class Stepper final : public Backend {
 public:
  /// It is called for the first picture, so that water that nobody sees needs no memory for one.
  using MakePainter = std::function<std::unique_ptr<Painter<PictureLauncher>>()>;

  template <class... Machine>
  Stepper(const Scheme& scheme, MakePainter make_painter, Machine&... machine)
      : scheme_(scheme),
        model_(scheme.model),
        launcher_({0, 0, model_.grid.cells[x], model_.grid.cells[y]}, machine...),
        fields_(launcher_, model_.grid.cells),
        advector_(scheme, launcher_, fields_),
        waves_(scheme, launcher_, fields_),
        obstacles_(scheme, launcher_, fields_),
        projector_(launcher_, fields_),
        make_painter_(std::move(make_painter)),
        transfers_(scheme, launcher_, fields_) {}

  void draw(std::span<const Stroke> strokes) override {
    if (strokes.empty()) return;
    launcher_.for_each_patch(cells(), int(strokes.size()), [&](int n) {
      const Stroke& stroke = strokes[n];
      const Vec2 line = stroke.to - stroke.from;
      const Box2 bounds = Box2{stroke.from, stroke.from}.joined({stroke.to, stroke.to});
      return exec::Patch<Draw<Real>>{
          part_of(cells(), bounds.grown(stroke.radius + Scheme::horizon)),
          {fields_[Field::nearness], fields_[Field::hull_nearness], pair_of<Real>(stroke.from),
           pair_of<Real>(line), Real(1 / std::max(dot(line, line), 1e-6)), Real(stroke.radius),
           stroke.erases}};
    });
    find_walls();
  }

  void find_walls() override {
    projector_.find_conductances(flow().solids);
    end_pass();
  }

  void advect(std::int64_t step) override {
    advector_.advect(flow(), step);
    end_pass();
  }

  void splat(std::span<const Splats> trails) override {
    launcher_.for_each_patch(faces(), int(trails.size()), [&](int n) {
      const Splats& trail = trails[n];
      Splat<Real> kernel{.flow = flow(),
                         .dye = fields_[Field::dye],
                         .bloom = fields_[Field::bloom],
                         .count = trail.count,
                         .velocity = pair_of<Real>(trail.velocity),
                         .grip = Real(trail.grip),
                         .dye_gain = Real(trail.dye),
                         .bloom_gain = Real(trail.bloom),
                         .max_force = Real(trail.max_force)};
      std::ranges::transform(trail.bumps, kernel.points.begin(), Gaussian<Real>::of);
      const Box2 bounds = trail.bumps[0].bounds().joined(trail.bumps[trail.count - 1].bounds());
      return exec::Patch<Splat<Real>>{part_of(faces(), bounds), kernel};
    });
    end_pass();
  }

  void ripple(std::span<const Drop> drops, std::int64_t step) override {
    waves_.add(drops);
    waves_.wash_hulls(step);
    waves_.drift_foam(step);
    waves_.propagate(step);
    waves_.push(flow());
    end_pass();
  }

  void confine_vorticity() override {
    constexpr double least_slope = 60;  // of the vorticity, in 1/(m s)
    constexpr double weak_spin = 2;     // of the confinement; below 1, eddies can last for ever
    if (model_.confinement == 0) return;
    const View<Real> curl = fields_.spare[0];
    launcher_.for_each(cells(), anywhere,
                       Curl<Real>{flow(), curl, Real(model_.shedding), Real(1 / scheme_.rim())});
    launcher_.for_each(
        faces(), 2,
        ConfineVorticity<Real>{flow(), curl, Real(scheme_.per_step(model_.confinement)),
                               Real(scheme_.per_step(least_slope) * model_.grid.spacing),
                               Real(weak_spin * scheme_.per_step(model_.confinement))});
    end_pass();
  }

  void immerse(std::span<const Blob> blobs, const std::optional<Silhouettes>& mask,
               std::int64_t step) override {
    if (mask) obstacles_.immerse(*mask, flow(), step);
    obstacles_.immerse(blobs, flow(), step);
    end_pass();
  }

  void project() override {
    projector_.project(flow(), model_.pressure);
    end_pass();
  }

  Projection finish_step(std::span<const Vec2> points, std::span<Sample> samples) override {
    projector_.queue_outcome();
    transfers_.queue_samples(points);
    launcher_.finish_step();
    transfers_.interpolate(points, samples);
    return projector_.outcome(model_.pressure);
  }

  void compose_picture(Cell2 size, const Moment& moment) override {
    easel(size).paint(seen(), moment);
  }
  std::span<const std::uint32_t> fetch_picture(Cell2 size) override { return easel(size).fetch(); }
  Unshaded unshaded_picture(Cell2 size, const Moment& moment) override {
    return easel(size).unshaded(seen(), moment);
  }

  void finish() override { launcher_.finish(); }

  Diagnostics diagnostics() override {
    launcher_.reduce(cells(), anywhere,
                     TakeDiagnostics<Real>{flow(), fields_[Field::height], fields_[Field::dye],
                                           pair_of<Real>(scheme_.carrier)},
                     sums_.on_device());
    sums_.queue_download(sums_.size());
    finish();
    std::array<double, TakeDiagnostics<Real>::sums> sums{};
    std::copy_n(sums_.on_host(), sums.size(), sums.begin());
    return std::bit_cast<Diagnostics>(sums);
  }

  void sample(std::span<const Vec2> points, std::span<Sample> samples) override {
    transfers_.queue_samples(points);
    finish();
    transfers_.interpolate(points, samples);
  }
  void read(std::span<const ShiftedField> fields, const Window& window,
            const RowVisitor& visit) override {
    transfers_.read(fields, window, visit);
  }
  void write(std::span<const Field> fields, const RowFiller& fill) override {
    transfers_.write(fields, fill);
  }

 private:
  /// The CPU does each pass at once, so that it can be timed.
  void end_pass() {
    if constexpr (Launcher::is_cpu) launcher_.finish();
  }

  Easel<PictureLauncher>& easel(Cell2 size) {
    if (!painter_) painter_ = make_painter_();
    return painter_->easel(size);
  }
  /// The painter's launcher must not overtake this one.
  Seen<Real> seen() {
    finish();
    return {fields_[Field::height], fields_[Field::pressure], fields_[Field::dye],
            fields_[Field::bloom],  fields_[Field::foam],     fields_[Field::nearness]};
  }

  Range cells() { return fields_[Field::dye].range(); }
  Range faces() { return faces_of(fields_[Field::dye]); }
  Flow<Real> flow() {
    return {fields_.velocity(), {fields_[Field::nearness]}, Real(scheme_.top_speed)};
  }

  const Scheme& scheme_;
  const Model& model_;
  Launcher launcher_;
  Fields<Real> fields_;
  Advector<Real, Launcher> advector_;
  Waves<Real, Launcher> waves_;
  Obstacles<Real, Launcher> obstacles_;
  Projector<Real, Launcher> projector_;
  MakePainter make_painter_;
  std::unique_ptr<Painter<PictureLauncher>> painter_;
  Transfers<Real, Launcher> transfers_;
  exec::MirroredArray<double> sums_{launcher_, TakeDiagnostics<Real>::sums};
};

}  // namespace wakeline::water
