#pragma once

#include "wakeline/water/model.hpp"

namespace wakeline::water {

/// The scales of a picture. Light is traced on a grid of texels, which owes nothing to the water's
/// cells, and only the last stage works on pixels. Both have y up, and centres at whole numbers.
struct Optics {
  /// The floor is as large as fits in a picture of this size.
  Optics(const Model& model, Cell2 picture_size);

  /// In units. A ray that meets a slope of 1 lands this far aside: a quarter of the depth.
  static constexpr double lever = 44;
  /// The way along the floor in which sunlight travels.
  static constexpr Vec2 sunlight{0.6, -0.8};

  /// Of a point, from metres.
  Vec2 in_texels(Vec2 place) const { return among(texels, place); }
  Vec2 in_pixels(Vec2 place) const { return among(pixels, place); }
  /// Of the centre of a cell of a grid over the floor, in metres.
  Vec2 center(Cell2 grid, Cell2 cell) const {
    return {(cell[0] + 0.5) * floor.x() / grid[0], (cell[1] + 0.5) * floor.y() / grid[1]};
  }

  Vec2 floor;                  ///< its size in metres
  Cell2 size, pixels, texels;  ///< of the picture, of the floor in it, and of the floor

  /// In metres. The unit is the finest texel that the floor can have. The swell, the bed and the
  /// depth are measured in it, so that floors of most sizes make a like picture.
  double unit, pixel, texel;

 private:
  Vec2 among(Cell2 grid, Vec2 place) const {
    return {place.x() * grid[0] / floor.x() - 0.5, place.y() * grid[1] / floor.y() - 0.5};
  }
};

}  // namespace wakeline::water
