#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// The loads over the wetted surface of a body, in SI units, at points about a cell apart.
struct SurfaceMap {
  struct Point {
    Vec3 at, normal;  ///< which points into the fluid
    double area = 0;  ///< that it stands for; along an outline, a length
    double s = 0;     ///< along an outline, the distance from its first point
    double pressure = 0, cp = 0;
    Vec3 shear;  ///< the fluid's pull on the wall
    /// Along an outline these are positive toward greater `s`. Over a solid they are magnitudes.
    double wall_shear = 0, cf = 0;
  };

  std::string name;
  std::vector<Point> points;
  /// Over a solid. Seen from the fluid, their corners go anticlockwise. A sheet has them twice.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// Along an outline: the points of each unbroken stretch. A closed one repeats its first.
  std::vector<std::vector<std::uint32_t>> lines;
};

/// The outline in which the plane through `origin` along two directions cuts a solid's map. It goes
/// downstream over the top.
SurfaceMap section_of(const SurfaceMap& map, const Vec3& origin, const Vec3& downstream,
                      const Vec3& up);

/// Where the shear along an outline changes sign: the flow beside the wall meets and leaves it, or
/// arrives and divides.
struct ShearReversals {
  std::vector<SurfaceMap::Point> separations, attachments;
};
ShearReversals shear_reversals(const SurfaceMap& outline);

}  // namespace wakeline
