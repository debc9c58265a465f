#pragma once

#include <functional>
#include <string>
#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline {

/// One number a cell, in SI units.
struct OutputField {
  /// A mask is 1 in solids, where the other fields are 0, and takes a byte a cell in a file.
  enum class Kind { flow, mean, mask };

  std::string name, unit;
  std::string vector;  ///< that it is a component of, with the fields beside it that say the same
  Kind kind = Kind::flow;
};

/// Where the cells of a solver's fields lie. A plane grid is one layer, at z = 0.
struct CellGrid {
  Block cells;
  int dimensions;
  Vec3 spacing;  ///< along z, that of the lowest layer
  std::function<Vec3(const Cell3&)> center;
  bool is_even = true;
  bool follows_ground = false;

  static CellGrid of(const Grid3& grid) {
    return {all_cells(grid),
            dimensions_of(grid),
            {grid.spacing, grid.spacing, grid.spacing},
            [grid](const Cell3& cell) {
              return dimensions_of(grid) == 2 ? in_space(in_plane(grid.center(cell)))
                                              : grid.center(cell);
            }};
  }
  static CellGrid plane(const Grid2& grid) { return of(in_space(grid)); }
};

/// Some fields in a row of a plane grid, or in a level of a volume. They leave a solver a layer at
/// a time, from the bottom up, so that nothing needs a second copy of a whole field.
struct FieldLayer {
  Block cells;
  std::vector<std::vector<double>> values;  ///< by field, with x running fastest
};

}  // namespace wakeline
