#include "wakeline/water/picture/shading.hpp"

#include "wakeline/water/picture/scenery.hpp"

namespace wakeline::water {

Shading::Three Shading::levels_of(std::uint32_t color, double share) {
  const Vec3 levels = 255 * share * color_of(color);
  return {float(levels[0]), float(levels[1]), float(levels[2])};
}

// The bright sky is put where the faces that mirror it lie over the caustics. On the sun's own side
// it would fill the dark cells between them, and flatten the picture.
Shading::Shading(const Model& model, const Optics& optics, double time)
    : refraction(float(Bed::refraction * optics.unit / optics.pixel)),
      skylight{0.07F, 0.3F, 0.38F},
      sunlight{2.75F, 1.9F, 1.6F},
      deep(levels_of(model.look.palette.deep)),
      horizon{float(-3.0 * Optics::sunlight.x()), float(-3.0 * Optics::sunlight.y()), 0.2F},
      sky(levels_of(model.look.palette.sky, 0.42)),
      sun{float(-0.2 * Optics::sunlight.x()), float(-0.2 * Optics::sunlight.y()), 1700, 1.6F},
      haze{1, 0},
      whitecap{2.2F, -1.0F},
      stirred(levels_of(model.look.palette.stirred)),
      foam(levels_of(model.look.palette.foam)),
      glow(levels_of(model.look.palette.glow)),
      solid(levels_of(model.look.palette.solid, 1.4)) {
  for (int axis = 0; axis < 2 && model.look.bed_drifts; ++axis) {
    const double laps = -time * model.carrier[axis] / optics.floor[axis];
    bed_offset[axis] = float((laps - std::floor(laps)) * optics.pixels[axis]);
  }
}

}  // namespace wakeline::water
