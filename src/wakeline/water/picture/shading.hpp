#pragma once

#include "wakeline/water/picture/optics.hpp"

namespace wakeline::water {

/// The constants of the last stage, which kernels/picture.hpp and the studio's water.js both have.
/// Colours run from 0 to 255, and a ramp is a scale and an offset whose result is kept from 0 to 1.
struct Shading {
  using Two = std::array<float, 2>;
  using Three = std::array<float, 3>;

  /// The layer of walls is 0 this many texels outside one, and 1 as far inside.
  static constexpr float wall_reach = 4;

  Shading(const Model& model, const Optics& optics, double time);

  static Three levels_of(std::uint32_t color, double share = 1);

  /// Calls `take(name, numbers)` for each.
  void list(const auto& take) const {
    take("bed_offset", bed_offset);
    take("refraction", std::array{refraction});
    take("skylight", skylight);
    take("sunlight", sunlight);
    take("deep", deep);
    take("horizon", horizon);
    take("sky", sky);
    take("sun", sun);
    take("haze", haze);
    take("whitecap", whitecap);
    take("stirred", stirred);
    take("foam", foam);
    take("glow", glow);
    take("solid", solid);
  }

  Two bed_offset{};  ///< in pixels, within the bed
  float refraction;  ///< the pixels by which a slope of 1 moves the bed
  Three skylight{}, sunlight{}, deep;
  Three horizon;  ///< a ramp of the two slopes: how much of the bright sky a facet mirrors
  Three sky;
  /// The two slopes that mirror it; how fast a glint fades with the square of a miss; and the
  /// root of a glint's brightness, as a multiple of the sky's.
  std::array<float, 4> sun;
  Two haze, whitecap;  ///< ramps of the froth
  Three stirred, foam, glow, solid;
};

}  // namespace wakeline::water
