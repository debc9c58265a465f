#pragma once

#include "wakeline/grid/grid.hpp"
#include "wakeline/wind/kernels/view.hpp"

namespace wakeline::wind {

/// A level over flat ground, in metres.
struct Tier {
  double face, center;    ///< the heights of its cells' lower faces and centres
  double gap, thickness;  ///< of the control volumes around those
};

/// Where the points of the four grids are, in metres and in double. `on` names a grid, and `over`
/// is the height of the ground under a point.
struct MeshView {
  Grid3 grid;
  const Tier* tiers;     ///< from -1 to the number of levels
  const double* ground;  ///< by rows along x, under the centres; null if it is flat
  int rim;               ///< the columns beyond each side that `ground` has too
  double top;            ///< of the domain

  /// The cell that an index beyond the domain stands for.
  template <int Axis>
  WAKELINE_INLINE int folded(int index) const {
    const int count = grid.cells[Axis];
    if (index >= 0 && index < count) return index;
    if (grid.periodic[Axis]) return (index % count + count) % count;
    return index < 0 ? 0 : count - 1;
  }

  template <int Axis>
  WAKELINE_INLINE int in_ground(int index) const {
    return rim + (index >= -rim && index < grid.cells[Axis] + rim ? index : folded<Axis>(index));
  }
  WAKELINE_INLINE double ground_under(int on, int i, int j) const {
    if (ground == nullptr) return 0;
    const auto at = [&](int a, int b) {
      return ground[std::ptrdiff_t(in_ground<y>(b)) * (grid.cells[x] + 2 * rim) + in_ground<x>(a)];
    };
    return (at(i, j) + at(on == x ? i - 1 : i, on == y ? j - 1 : j)) / 2;
  }
  /// dz/ds: a level's thickness over terrain, divided by that over flat ground.
  WAKELINE_INLINE double jacobian(double over) const { return 1 - over / top; }

  WAKELINE_INLINE double level(int on, int k) const {
    return on == z ? tiers[k].face : tiers[k].center;
  }
  WAKELINE_INLINE double thickness(int on, int k) const {
    return on == z ? tiers[k].gap : tiers[k].thickness;
  }
  WAKELINE_INLINE double coordinate(int on, int axis, int index) const {
    return grid.origin[axis] + (index + (on == axis ? 0 : 0.5)) * grid.spacing;
  }
  /// Along x or y, in cells from the low side.
  WAKELINE_INLINE double in_cells(int axis, double coordinate) const {
    return (coordinate - grid.origin[axis]) / grid.spacing;
  }
  WAKELINE_INLINE double height(int on, int k, double over) const {
    return over + jacobian(over) * level(on, k);
  }
  WAKELINE_INLINE Vec3 position(int on, const Cell3& at) const {
    return {coordinate(on, x, at[x]), coordinate(on, y, at[y]),
            height(on, at[z], ground_under(on, at[x], at[y]))};
  }
  WAKELINE_INLINE double volume(int on, int k, double over) const {
    return grid.spacing * grid.spacing * thickness(on, k) * jacobian(over);
  }

  /// The range of a grid's indices along an axis that have values: with the ghosts if it is
  /// periodic, and else with the faces on the sides.
  WAKELINE_INLINE int first(int axis) const { return grid.periodic[axis] ? -1 : 0; }
  WAKELINE_INLINE int last(int on, int axis) const {
    return grid.cells[axis] - (grid.periodic[axis] || on == axis ? 0 : 1);
  }

  /// The level at or below height `s` over flat ground, short of the last.
  WAKELINE_INLINE int level_below(int on, double s) const {
    int low = first(z);
    for (int count = last(on, z) - low; count > 1; count -= count / 2) {
      if (level(on, low + count / 2) <= s) low += count / 2;
    }
    return low;
  }
};

}  // namespace wakeline::wind
