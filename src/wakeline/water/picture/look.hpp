#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline::water {

/// Each colour is 0xRRGGBB.
struct Palette {
  std::string_view name;
  std::uint32_t deep;     ///< over a black bed
  std::uint32_t tint;     ///< the share of a white bed's light that comes back
  std::uint32_t sky;      ///< as the surface mirrors it
  std::uint32_t stirred;  ///< of water that is full of bubbles
  std::uint32_t foam, glow, solid;
  double saturation = 1;  ///< the share of its own hue that the bed keeps
};

inline constexpr std::array palettes{
    Palette{"ocean", 0x021c2c, 0x5c94a8, 0xd0e4f0, 0x8fcfd0, 0xf4fcff, 0x000000, 0xa39a88},
    Palette{"lagoon", 0x00282c, 0x8cc8bc, 0xd0ecff, 0xb0f0e0, 0xffffff, 0x000000, 0xb8a484},
    Palette{"ember", 0x0b0408, 0x701c18, 0xe07838, 0xe0561c, 0xfff0c0, 0xe07a20, 0x302420},
    Palette{"mono", 0x050505, 0x606060, 0xc0c0c0, 0x909090, 0xffffff, 0x606060, 0x909090, 0},
    Palette{"off", 0x000000, 0xffffff, 0xffffff, 0xe8e8e8, 0xffffff, 0x000000, 0x909090},
};

/// Each pixel is 0xAARRGGBB, in rows from the top.
struct Bitmap {
  Cell2 size;
  std::vector<std::uint32_t> pixels;
};

/// All that changes the picture and not the water.
struct Look {
  Cell2 picture_size{};
  Palette palette = palettes[0];
  double swell = 0;

  std::optional<std::uint32_t> bed_color;  ///< in place of sand and pebbles
  std::shared_ptr<const Bitmap> bed_image;
  bool bed_drifts = false;
};

}  // namespace wakeline::water
