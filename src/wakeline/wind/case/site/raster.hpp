#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline::cases {

/// Values on a grid along the axes of a map, such as the heights of the ground. NaN is a hole.
struct Raster {
  std::string file;
  std::array<std::vector<double>, 2> coordinates;  ///< of the values: two or more each, rising
  std::vector<double> values;                      ///< by rows along x, from the south
  Vec2 corner;                                     ///< the south-west one, as the file gives it
  std::string crs;                                 ///< its coordinate system, if the file has one
  std::optional<double> unit;                      ///< of the values, in metres, likewise

  Vec2 step() const {
    return {coordinates[0][1] - coordinates[0][0], coordinates[1][1] - coordinates[1][0]};
  }
  /// It reaches half a step beyond the outermost values.
  Box2 covered() const;
  /// Bilinear, and constant beyond the edges. NaN if a hole has a part in it.
  double at(Vec2 point) const;
  bool has_holes() const;
  /// Gives each hole the value of the nearest node that has one. Throws InputError if none has.
  void fill_holes();
};

}  // namespace wakeline::cases
