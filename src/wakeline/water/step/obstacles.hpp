#pragma once

#include "wakeline/water/kernels/obstacles.hpp"
#include "wakeline/water/step/fields.hpp"

namespace wakeline::water {

/// Immerses blobs, and the silhouettes of a mask.
template <class Real, class Launcher>
class Obstacles {
 public:
  Obstacles(const Scheme& scheme, Launcher& launcher, Fields<Real>& fields)
      : scheme_(scheme), launcher_(launcher), fields_(fields) {}

  void immerse(std::span<const Blob> blobs, const Flow<Real>& flow, std::int64_t step) {
    if (blobs.empty()) return;
    const Immersion<Real> common = immersion_of(flow, step);
    launcher_.for_each_patch(faces(), int(blobs.size()), [&](int n) {
      const Blob& blob = blobs[n];
      const Vec2 radii = blob.radii + Vec2{common.reach + 1, common.reach + 1};
      return exec::Patch<ImmerseBlob<Real>>{
          part_of(faces(), ellipse_bounds(blob.center, blob.axis, radii)),
          {with(blob.presence, common),
           pair_of<Real>(blob.center),
           pair_of<Real>(blob.axis),
           {Real(1 / blob.radii.x()), Real(1 / blob.radii.y())},
           pair_of<Real>(blob.velocity),
           pair_of<Real>(blob.shear)}};
    });
  }

  void immerse(const Silhouettes& mask, const Flow<Real>& flow, std::int64_t step) {
    distances_.send(mask.distance);
    velocities_.send(mask.velocity);
    const auto coarse = [&](Real* values, Cell2 size, int side) {
      return CoarseField<Real>{{values, size[x], size[x], size[y]},
                               Real(1.0 / (side * scheme_.mask_stride))};
    };
    const auto velocity = [&](int axis) {
      return coarse(velocities_.on_device() + axis * count_of(blocks_), blocks_,
                    Silhouettes::block);
    };
    launcher_.for_each(faces(), 0,
                       ImmerseMask<Real>{with(mask.presence, immersion_of(flow, step)),
                                         coarse(distances_.on_device(), scheme_.mask_cells, 1),
                                         {velocity(x), velocity(y)},
                                         pair_of<Real>(scheme_.carrier),
                                         Real(scheme_.mask_stride)});
  }

 private:
  static constexpr double brisk = 1.5;  // m/s

  Range faces() const { return faces_of(fields_[Field::dye]); }

  Immersion<Real> immersion_of(const Flow<Real>& flow, std::int64_t step) const {
    return {.flow = flow,
            .surface = {fields_[Field::height], fields_[Field::earlier_height]},
            .dye = fields_[Field::dye],
            .bloom = fields_[Field::bloom],
            .pressure = fields_[Field::pressure],
            .chop = Noise<Real>::in(scheme_.noise_frame({0.13, 0.13}, step)),
            .per_rim = Real(1 / scheme_.rim()),
            .reach = Real(2 * scheme_.rim()),
            .brisk = Real(brisk / scheme_.model.unit_speed())};
  }

  Immersion<Real> with(const Presence& presence, Immersion<Real> immersion) const {
    // Heights in metres, set by eye: of standing, of stepping in, and at a brisk pace.
    constexpr double sway = 0.0025, splash = 0.014, stride = 0.012, churn = 0.05;
    constexpr double period = 0.45, frothing = 18;  // s and 1/m
    const double metre = presence.power * scheme_.cells(1);
    const double bob = metre * std::sin(2 * std::numbers::pi * presence.age / period);
    immersion.grip = Real(presence.grip);
    immersion.level = Real(bob * (sway + splash * presence.splash));
    immersion.bobbing = Real(bob * stride) / immersion.brisk;
    immersion.churning = Real(metre * churn) / immersion.brisk;
    immersion.frothing = Real(presence.power * frothing * scheme_.model.grid.spacing);
    return immersion;
  }

  const Scheme& scheme_;
  Launcher& launcher_;
  Fields<Real>& fields_;
  Cell2 blocks_ = blocks_of(scheme_.mask_cells, Silhouettes::block);
  exec::MirroredArray<Real> distances_{launcher_, count_of(scheme_.mask_cells)};
  exec::MirroredArray<Real> velocities_{launcher_, 2 * count_of(blocks_)};
};

}  // namespace wakeline::water
