#include "wakeline/water/picture/optics.hpp"

namespace wakeline::water {

double Optics::unit_of(const Model& model) {
  constexpr double most_texels = 960 * 540;
  return std::sqrt(model.size().x() * model.size().y() / most_texels);
}

Optics::Optics(const Model& model, Cell2 picture_size)
    : floor(model.size()),
      size(picture_size),
      unit(unit_of(model)),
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
