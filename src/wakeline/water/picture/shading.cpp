#include "wakeline/water/picture/shading.hpp"

#include "wakeline/water/picture/scenery.hpp"

namespace wakeline::water {

Shading::Three Shading::levels_of(std::uint32_t color, double share) {
  const Vec3 levels = 255 * share * color_of(color);
  return {float(levels[0]), float(levels[1]), float(levels[2])};
}

Shading::Shading(const Model& model, const Optics& optics, double time)
    : refraction(float(Bed::refraction * optics.unit / optics.pixel)),
      skylight{0.16F, 0.36F, 0.43F},
      sunlight{2.8F, 2.0F, 1.7F},
      deep(levels_of(model.look.palette.deep)),
      horizon{float(3.1 * Optics::sunlight.x()), float(3.1 * Optics::sunlight.y()), 0.28F},
      sky(levels_of(model.look.palette.sky, 0.42)),
      sun{float(0.18 * Optics::sunlight.x()), float(0.18 * Optics::sunlight.y()), 3000, 1.8F},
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
