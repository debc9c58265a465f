#pragma once

#include "wakeline/geometry/shape.hpp"

namespace wakeline {

/// The length of the outline that, seen from the centre of the shape's pose, lies within `arc` / 2
/// of the direction `angle`. Both are in radians.
double length_in_sector(const Shape& shape, double angle, double arc);

}  // namespace wakeline
