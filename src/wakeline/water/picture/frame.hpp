#pragma once

#include <span>

#include "wakeline/water/picture/rods.hpp"
#include "wakeline/water/picture/scenery.hpp"

namespace wakeline::water {

/// What a picture shows besides the fields.
struct Moment {
  double time;
  std::span<const Rod> rods;
};

/// A picture but for its last stage. It is lent until the next.
struct Unshaded {
  const Optics& optics;
  const Bed& bed;
  const Decks& decks;
  /// The layers, a word a texel. From the highest byte: the froth, the slopes along x and y, and
  /// the light; then nothing, the wall, its relief and the glow.
  std::span<const std::uint32_t> water, extras;
};

}  // namespace wakeline::water
