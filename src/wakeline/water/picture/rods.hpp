#pragma once

#include "wakeline/water/model.hpp"

namespace wakeline::water {

/// A tapered line with round ends, of which oars and rowers are drawn. Lengths are in metres.
struct Rod {
  Vec2 from, to;
  double radius, end_radius;
  std::uint32_t color;
  double opacity = 1;
  double roundness = 0.3;  ///< how much its sunny side differs from the other
  double bluntness = 1;    ///< its ends are this many times shorter than half circles
  bool casts_shadow = false;
};

inline constexpr int rods_an_oar = 2, rods_a_rower = 28;

/// Each adds its rods, from the lowest to the highest. `oar` is the last that was heard of one.
void add_oar(const Model& model, const Event& oar, std::vector<Rod>& rods);
void add_rower(const Model& model, const Rower& rower, double time, std::vector<Rod>& rods);

}  // namespace wakeline::water
