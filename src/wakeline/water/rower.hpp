#pragma once

#include "wakeline/water/model.hpp"

namespace wakeline::water {

/// An oarlock's distance from the centre line, as a share of the reach.
inline constexpr double lock_share = 0.35;

/// Where one of a rower's two blades is at `time`, on a floor of `size`. `side` is 1 to the left of
/// the heading and −1 to the right.
Event oar_of(const Rower& rower, int side, double time, Vec2 size);

}  // namespace wakeline::water
