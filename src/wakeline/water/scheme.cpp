#include "wakeline/water/scheme.hpp"

#include "wakeline/water/limits.hpp"

namespace wakeline::water {

Scheme::Scheme(const Model& floor)
    : model(floor),
      carrier(floor.carrier / floor.unit_speed()),
      top_speed(Model::top_speed / floor.unit_speed()),
      substeps(int(floor.ripple_substeps())),
      wave_speed(floor.ripple_speed / floor.unit_speed() / substeps),
      wave_damping(per_step(floor.ripple_damping) / substeps),
      mask_stride(
          int(std::ceil(std::sqrt(double(count_of(floor.grid.cells)) / limits::max_mask_cells)))),
      mask_cells(blocks_of(floor.grid.cells, mask_stride)) {}

double Scheme::edge_bleed() const {
  constexpr double flushing_speed = 0.06;  // m/s; a faster carrier clears the edges itself
  return per_step(model.edge_bleed) * std::max(0.0, 1 - norm(model.carrier) / flushing_speed);
}

Vec2 Scheme::drift(double steps) const {
  return {std::round(steps * carrier.x()), std::round(steps * carrier.y())};
}

NoiseFrame Scheme::noise_frame(Vec2 feature, std::int64_t step) const {
  const Vec2 axis = norm(carrier) > 0 ? carrier / norm(carrier) : Vec2{1, 0};
  NoiseFrame frame{axis / cells(feature.x()), perpendicular(axis) / cells(feature.y())};
  const Vec2 corner = Vec2{0.5, 0.5} - drift(double(step));
  frame.origin = {std::fmod(dot(frame.along, corner), NoiseFrame::period),
                  std::fmod(dot(frame.across, corner), NoiseFrame::period)};
  return frame;
}

}  // namespace wakeline::water
