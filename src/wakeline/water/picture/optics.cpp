#include "wakeline/water/picture/optics.hpp"

namespace wakeline::water {

namespace {

constexpr double most_texels = 960 * 540;
constexpr double least_unit = 0.005;  // m; in shallower water, ripples would not focus
constexpr double fewest_units =
    100;  // along the floor; refraction would reach far beyond a smaller

}  // namespace

Optics::Optics(const Model& model, Cell2 picture_size)
    : floor(model.size()),
      size(picture_size),
      unit(std::max(std::sqrt(floor.x() * floor.y() / most_texels),
                    std::min(least_unit, std::max(floor.x(), floor.y()) / fewest_units))),
      pixel(std::max(floor.x() / size[0], floor.y() / size[1])),
      texel(std::max(unit, pixel)) {
  constexpr int fewest_texels = 4;
  constexpr double least_fill = 0.99;  // beyond which a stretch shows less than black bars would
  for (const int axis : {0, 1}) {
    const double across = floor[axis] / pixel;
    pixels[axis] =
        across > least_fill * size[axis] ? size[axis] : std::max(int(std::round(across)), 1);
    texels[axis] = std::max(int(std::round(floor[axis] / texel)), fewest_texels);
  }
}

}  // namespace wakeline::water
