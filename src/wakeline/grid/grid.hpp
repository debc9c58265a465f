#pragma once

#include <array>
#include <cstdint>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// A face of the domain. Sides are numbered x_min, x_max, y_min, y_max, z_min, z_max.
struct Side {
  int axis = 0;
  bool high = false;

  static constexpr Side numbered(int number) { return {number / 2, number % 2 == 1}; }
  constexpr int number() const { return 2 * axis + (high ? 1 : 0); }
  /// The sign of the direction that points into the domain.
  constexpr int inward() const { return high ? -1 : 1; }
  constexpr const char* name() const {
    return std::array{"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"}[number()];
  }
};

/// Cubic cells that fill a box whose lowest corner is `origin`. Values live at cell centres.
template <int Dim>
struct Grid {
  using Index = std::array<int, Dim>;

  Index cells{};
  double spacing = 1;
  std::array<bool, Dim> periodic{};
  Vec<Dim> origin;

  constexpr std::int64_t cell_count() const {
    std::int64_t count = 1;
    for (const int along_axis : cells) count *= along_axis;
    return count;
  }

  constexpr Box<Dim> bounds() const {
    Box<Dim> box;
    for (int axis = 0; axis < Dim; ++axis) box.high[axis] = cells[axis] * spacing;
    return box.shifted(origin);
  }

  constexpr Vec<Dim> center(const Index& cell) const {
    Vec<Dim> point;
    for (int axis = 0; axis < Dim; ++axis) point[axis] = (cell[axis] + 0.5) * spacing;
    return origin + point;
  }

  /// The point that is `share` of the way along each of a side's axes.
  constexpr Vec<Dim> on_side(Side side, double share) const {
    Vec<Dim> point = origin + share * bounds().size();
    point[side.axis] = (side.high ? bounds().high : origin)[side.axis];
    return point;
  }

  /// The same cell, with its periodic indices brought into range.
  constexpr Index wrapped(Index cell) const {
    for (int axis = 0; axis < Dim; ++axis) {
      if (periodic[axis]) cell[axis] = (cell[axis] % cells[axis] + cells[axis]) % cells[axis];
    }
    return cell;
  }

  constexpr bool contains(const Index& cell) const {
    for (int axis = 0; axis < Dim; ++axis) {
      if (cell[axis] < 0 || cell[axis] >= cells[axis]) return false;
    }
    return true;
  }
};

using Grid2 = Grid<2>;
using Cell2 = Grid2::Index;
using Grid3 = Grid<3>;
using Cell3 = Grid3::Index;

constexpr Cell3 offset_by(const Cell3& cell, const Cell3& by, int times = 1) {
  return {cell[0] + times * by[0], cell[1] + times * by[1], cell[2] + times * by[2]};
}
constexpr Vec3 as_vec(const Cell3& cell) {
  return {double(cell[0]), double(cell[1]), double(cell[2])};
}

// A plane grid is, in space, one periodic layer of cells.
constexpr Cell3 in_space(Cell2 cell) { return {cell[0], cell[1], 0}; }
constexpr Cell2 in_plane(const Cell3& cell) { return {cell[0], cell[1]}; }
constexpr Grid3 in_space(const Grid2& grid) {
  return {{grid.cells[0], grid.cells[1], 1},
          grid.spacing,
          {grid.periodic[0], grid.periodic[1], true},
          in_space(grid.origin)};
}
/// The two axes that lie across `normal`, in order.
constexpr std::array<int, 2> axes_across(int normal) {
  return {normal == 0 ? 1 : 0, normal == 2 ? 1 : 2};
}
/// A layer across the axis `normal`.
constexpr Grid2 in_plane(const Grid3& grid, int normal = 2) {
  const std::array<int, 2> axes = axes_across(normal);
  return {{grid.cells[axes[0]], grid.cells[axes[1]]},
          grid.spacing,
          {grid.periodic[axes[0]], grid.periodic[axes[1]]},
          {grid.origin[axes[0]], grid.origin[axes[1]]}};
}
constexpr int dimensions_of(const Grid3& grid) { return grid.cells[2] == 1 ? 2 : 3; }

/// The whole periods by which a point lies beyond a grid.
WAKELINE_INLINE Vec3 periods_in(const Vec3& point, const Grid3& grid) {
  const auto along = [&](int axis) {
    const double length = grid.cells[axis] * grid.spacing;
    return grid.periodic[axis] && grid.cells[axis] > 1
               ? length * std::floor((point[axis] - grid.origin[axis]) / length)
               : 0;
  };
  return {along(0), along(1), along(2)};
}

/// The domain, with its periodic sides moved to lie around a box that is shorter than the period.
inline Box3 period_around(const Box3& box, const Grid3& grid) {
  const Box3 domain = grid.bounds();
  Vec3 shift;
  for (const int axis : {0, 1, 2}) {
    if (grid.periodic[axis] && box.size()[axis] < domain.size()[axis])
      shift[axis] = (box.center() - domain.center())[axis];
  }
  return domain.shifted(shift);
}

/// The cells from `low` up to, but not including, `high`.
struct Block {
  Cell3 low, high;

  friend constexpr bool operator==(const Block&, const Block&) = default;

  constexpr int size(int axis) const { return high[axis] > low[axis] ? high[axis] - low[axis] : 0; }
  constexpr std::ptrdiff_t count() const { return std::ptrdiff_t(size(0)) * size(1) * size(2); }
  /// The same, but for its range along one axis.
  constexpr Block along(int axis, int first, int end) const {
    Block block = *this;
    block.low[axis] = first;
    block.high[axis] = end;
    return block;
  }
  constexpr Block layer(int axis, int index) const { return along(axis, index, index + 1); }
  constexpr Block grown(int margin) const {
    return {offset_by(low, {1, 1, 1}, -margin), offset_by(high, {1, 1, 1}, margin)};
  }
  constexpr bool contains(const Cell3& cell) const {
    return within({cell, offset_by(cell, {1, 1, 1})}).count() > 0;
  }
  constexpr Block joined(const Block& other) const {
    Block block{};
    for (int axis = 0; axis < 3; ++axis) {
      block.low[axis] = std::min(low[axis], other.low[axis]);
      block.high[axis] = std::max(high[axis], other.high[axis]);
    }
    return block;
  }
  constexpr Block within(const Block& other) const {
    Block block{};
    for (int axis = 0; axis < 3; ++axis) {
      block.low[axis] = std::max(low[axis], other.low[axis]);
      block.high[axis] = std::min(high[axis], other.high[axis]);
    }
    return block;
  }

  /// A block's values are listed with x running fastest, then z, then y.
  constexpr std::ptrdiff_t place(const Cell3& cell) const {
    return (std::ptrdiff_t(cell[1] - low[1]) * size(2) + cell[2] - low[2]) * size(0) + cell[0] -
           low[0];
  }
  constexpr Cell3 cell_at(std::ptrdiff_t place) const {
    const auto line = int(place / size(0));
    return {low[0] + int(place % size(0)), low[1] + line / size(2), low[2] + line % size(2)};
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int j = low[1]; j < high[1]; ++j) {
      for (int k = low[2]; k < high[2]; ++k) {
        for (int i = low[0]; i < high[0]; ++i) visit(Cell3{i, j, k});
      }
    }
  }
};

constexpr Block all_cells(const Grid3& grid) { return {{}, grid.cells}; }
constexpr Box3 bounds_of(const Grid3& grid, const Block& cells) {
  return Box3{grid.spacing * as_vec(cells.low), grid.spacing * as_vec(cells.high)}.shifted(
      grid.origin);
}
/// The outermost layer of cells.
constexpr Block cells_along(const Grid3& grid, Side side) {
  return all_cells(grid).layer(side.axis, side.high ? grid.cells[side.axis] - 1 : 0);
}

}  // namespace wakeline
