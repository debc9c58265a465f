#pragma once

#include <optional>
#include <vector>

#include "wakeline/lattice/kernels/sides.hpp"
#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// Numbers the cells along the sides, one side after another and each in the order of a Block.
class Perimeter {
 public:
  explicit Perimeter(const Grid3& grid) : grid_(grid) {}

  /// Empty on a periodic side.
  Block cells(Side side) const {
    return grid_.periodic[side.axis] ? Block{} : cells_along(grid_, side);
  }
  /// Of the side that has this number, or of all before it.
  int start(int number) const {
    return number == 0 ? 0 : start(number - 1) + int(cells(Side::numbered(number - 1)).count());
  }
  int size() const { return start(6); }
  int index(Side side, const Cell3& cell) const {
    return start(side.number()) + int(cells(side).place(cell));
  }

  /// The slot of a cell's population whose direction has the components of `c` along the side.
  int slot(Side side, const Cell3& cell, const Cell3& c) const {
    const auto [first, second] = axes_across(side.axis);
    const int count = Directions{dimensions_of(grid_)}.crossing();
    return count * index(side, cell) + count / 2 + c[first] + 3 * c[second];
  }

 private:
  Grid3 grid_;
};

/// The direction of a side's slot `t`, with the component `across` the side.
Cell3 slot_direction(int dimensions, Side side, int t, int across);

/// How a link leaves the domain.
struct Exit {
  Side side;  ///< whose boundary condition applies
  /// By axis, the type of the side that it crosses. At an edge or a corner there are several.
  std::array<std::optional<Boundary::Type>, 3> crossed;
};

/// Nothing if the link from `cell` along `c` stays inside or wraps around.
std::optional<Exit> find_exit(const Model& model, const Cell3& cell, const Cell3& c);

/// The cell that a link leads to, and the direction in which it arrives.
struct Arrival {
  Cell3 cell, c;
};

/// If slip walls mirror the link, and other sides that it crosses only keep it from leaving.
Arrival arrival_of(const Grid3& grid, const Cell3& cell, const Cell3& c, const Exit& exit);

SideConditions describe_sides(const Model& model);

/// Those of the sides that are `listed`.
std::vector<SideCell> find_side_cells(const Model& model, const SolidMask& solid, const Slab& slab,
                                      const std::array<bool, 6>& listed);

/// One link for each population that enters one of `cells` from outside.
std::vector<SideLink> find_side_links(const Model& model, const SolidMask& solid,
                                      std::span<const SideCell> cells);

}  // namespace wakeline::lattice
