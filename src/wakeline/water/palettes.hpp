#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace wakeline::water {

/// Each colour is 0xRRGGBB.
struct Palette {
  std::string_view name;
  std::uint32_t deep, lit, stirred, foam, glow, solid;
};

inline constexpr std::array palettes{
    Palette{"ocean", 0x03162b, 0x0f5f8a, 0x1fa9b8, 0xeafcff, 0x3f9fd0, 0x0a0c10},
    Palette{"lagoon", 0x04474f, 0x3fc4b4, 0x8fe8d4, 0xffffff, 0x70c0a0, 0x2b1c10},
    Palette{"ember", 0x0b0408, 0x4a1420, 0xe0561c, 0xfff0c0, 0xe07a20, 0x050405},
    Palette{"mono", 0x050505, 0x4a4a4a, 0x909090, 0xffffff, 0x808080, 0x000000},
};

}  // namespace wakeline::water
