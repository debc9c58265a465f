#pragma once

#include "wakeline/water/picture/optics.hpp"

// The parts of a picture that are made once for each size. Their rows run from the bottom.
namespace wakeline::water {

/// Red, green and blue from 0 to 1, and back.
constexpr Vec3 color_of(std::uint32_t word) {
  return Vec3{double(word >> 16 & 0xff), double(word >> 8 & 0xff), double(word & 0xff)} / 255;
}
inline std::uint32_t word_of(const Vec3& color) {
  const auto byte = [](double share) {
    return std::uint32_t(std::lrint(255 * clamped(share, 0, 1)));
  };
  return byte(color[0]) << 16 | byte(color[1]) << 8 | byte(color[2]);
}

/// A colour that is multiplied by its opacity.
struct Paint {
  Vec3 color;
  double opacity = 0;

  Vec3 over(const Vec3& under) const { return color + (1 - opacity) * under; }
};

/// A smooth mean round a place that runs from 0 to 1 across an image, with y up. `footprint` is the
/// size of a pixel in the same measure.
Paint filtered(const Bitmap& image, Vec2 place, Vec2 footprint);

/// Smooth noise from −1 to 1, with so many knots across a square that repeats.
class TiledNoise {
 public:
  TiledNoise(Cell2 knots, int seed);

  /// The place runs from 0 to 1 across the square.
  double operator()(Vec2 place) const;

 private:
  Cell2 knots_;
  std::vector<float> values_;
};

/// The bed, as it looks through still water. The highest byte of a pixel holds the gradient of its
/// brightness, as two signed numbers of four bits with y's first.
struct Bed {
  static constexpr float gradient_step = 0.04F;  ///< as a share of the brightness
  /// In units, for a slope of 1. It is less than the lever, so that the bed stays legible.
  static constexpr double refraction = 0.3 * Optics::lever;

  Bed(const Model& model, const Optics& optics);

  /// Round the floor's pixels, as far as a pack can look.
  static int border_for(const Optics& optics) {
    return int(refraction * optics.unit / optics.pixel) + 20;
  }

  int border;
  Cell2 size;
  std::vector<std::uint32_t> pixels;
};

/// The hulls that are drawn as boats or with an image, in a box of the floor's pixels.
struct Decks {
  Decks(const Model& model, const Optics& optics);

  Cell2 corner{}, size{};
  std::vector<std::uint32_t> pixels;  ///< each a Paint, as 0xAARRGGBB
};

/// From those hulls to each texel, in texels. It is exact up to `reach`, and no less beyond.
std::vector<float> distances_to_decks(const Model& model, const Optics& optics, double reach);

/// A square of bubbles that repeats, from 0 to about 1.5.
inline constexpr int grain_side = 256;
std::vector<float> froth_grain();

}  // namespace wakeline::water
