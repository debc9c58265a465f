#pragma once

#include <array>
#include <cstdint>

#include "wakeline/geometry/solid.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// Which cells a mesh makes solid.
class Voxels {
 public:
  /// `is_closed` says, by Side::number(), which sides are walls or slip sides. If `hollow`, the
  /// fluid is what the mesh encloses.
  Voxels(const Solid& mesh, const Grid3& grid, const std::array<bool, 6>& is_closed, bool hollow,
         int threads);

  /// Of any point, in cells. At a cell's centre it is that cell's state, and takes no search.
  bool is_solid(const Vec3& point) const;

  /// The regions that the mesh seals off, and their cells.
  int pockets() const;
  std::int64_t pocket_cells() const;
};

}  // namespace wakeline::lattice
