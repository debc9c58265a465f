#pragma once

#include "wakeline/lattice/setup/obstacles.hpp"

namespace wakeline::lattice {

/// A point of a body's surface, in cells. It may lie beyond a periodic side.
struct WallPoint {
  Vec3 at, normal, lookout;
  bool is_left_out = false;
};

/// How points of a wall read the cells in front of them. With d the distance from the wall, the
/// pressure is fitted by a quadratic in d and along the wall, and the velocity,
/// less the wall's, by d times such a one.
struct WallFits {
  static constexpr int reach = 4;  ///< in cells

  /// A cell's weights in the wall's pressure, and in the velocity's gradient across the wall.
  struct Share {
    int cell;
    float pressure, gradient;
  };

  std::vector<Cell3> cells;
  std::vector<Vec3> places;                ///< of those, on the points' side of any periodic one
  std::vector<std::vector<Share>> shares;  ///< by point; none if it sees no fluid
};

WallFits fit_walls(const Model& model, const Obstacles& obstacles, int body,
                   std::span<const WallPoint> points, int threads);

}  // namespace wakeline::lattice
