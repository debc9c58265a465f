#include "wakeline/water/scheme.hpp"

#include "wakeline/core/random.hpp"

namespace wakeline::water {

Scheme::Scheme(const Model& floor)
    : model(floor),
      carrier(floor.carrier / floor.unit_speed()),
      top_speed(Model::top_speed / floor.unit_speed()),
      substeps(int(floor.ripple_substeps())),
      wave_speed(floor.ripple_speed / floor.unit_speed() / substeps),
      wave_damping(per_step(floor.ripple_damping) / substeps) {}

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

std::array<Wavelet, Wavelet::count> Scheme::wavelets(std::int64_t step) const {
  constexpr double longest = 0.8, shrink = 0.83, golden_angle = 2.39996, speed = 0.12,
                   slope = 0.042;
  std::array<Wavelet, Wavelet::count> all{};
  for (int n = 0; n < Wavelet::count; ++n) {
    const double length = longest * std::pow(shrink, n);
    const Vec2 turns = rotated({1 / cells(length), 0}, 0.4 + n * golden_angle);
    const double travelled =
        double(step) * (dot(turns, carrier) + per_step(speed / std::sqrt(length)));
    all[n] = {turns, random_at({n}) - std::fmod(travelled, 1),
              model.swell * slope * std::sqrt(length)};
  }
  return all;
}

}  // namespace wakeline::water
