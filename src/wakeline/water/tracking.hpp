#pragma once

#include "wakeline/water/model.hpp"

/// How pointers, blobs and masks follow a tracker that is slower than the water.
namespace wakeline::water::tracking {

/// In seconds. The pressure shows every jolt of an obstacle, so its velocity is smoothed further.
inline constexpr double place_lag = 0.025, velocity_lag = 0.07;
/// In metres. What goes farther at once has jumped, and does not drag the water along.
inline constexpr double leap = 1.5;

/// Of the way to its target, which something with this lag goes in a step.
inline double share(const Model& model, double lag) {
  return model.time_step / (model.time_step + lag);
}

/// A step's way toward a target that is `gap` away.
inline Vec2 way_toward(const Model& model, Vec2 gap) {
  const Vec2 way = share(model, place_lag) * gap;
  const double farthest = Model::top_speed * model.time_step;
  return farthest / std::max(norm(way), farthest) * way;
}

/// From −1 to 1. A leg sheds eddies from each side in turn, at a Strouhal number of 0.2.
inline double shedding_swing(double radii_waded) {
  constexpr double radii_a_cycle = 10;
  return std::sin(2 * std::numbers::pi * radii_waded / radii_a_cycle);
}

}  // namespace wakeline::water::tracking
