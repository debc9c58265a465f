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
      deep(levels_of(model.look.palette.deep)),
      horizon{float(-2.1 * Optics::sunlight.x()), float(-2.1 * Optics::sunlight.y()), 0.15F},
      sky(levels_of(model.look.palette.sky, 0.72)),
      sun{float(-0.185 * Optics::sunlight.x()), float(-0.185 * Optics::sunlight.y()), 1500, 1.25F},
      haze{1, 0},
      whitecap{2.2F, -1.0F},
      stirred(levels_of(model.look.palette.stirred)),
      foam(levels_of(model.look.palette.foam)),
      glow(levels_of(model.look.palette.glow)),
      solid(levels_of(model.look.palette.solid, 1.4)) {
  // Bright light washes the tint out, as on film, and shadows deepen it. Flat water keeps it.
  constexpr double flat_light = 0.24, exposure = 0.82, contrast = 2.12;
  const Vec3 tint = color_of(model.look.palette.tint);
  for (const int c : {0, 1, 2}) {
    const double washing = ((tint[0] + tint[1] + tint[2]) / 3 + 0.05) / (tint[c] + 0.05);
    sunlight[c] = float(contrast * clamped(washing, 0.8, 1.45));
    skylight[c] = float(exposure - flat_light * sunlight[c]);
  }
  for (int axis = 0; axis < 2 && model.look.bed_drifts; ++axis) {
    const double laps = -time * model.carrier[axis] / optics.floor[axis];
    bed_offset[axis] = float((laps - std::floor(laps)) * optics.pixels[axis]);
  }
}

}  // namespace wakeline::water
