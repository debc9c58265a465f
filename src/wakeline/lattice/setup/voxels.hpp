#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "wakeline/geometry/bulk.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// Which cells a mesh makes solid. Next to a hole in the mesh, a link from a fluid cell to a solid
/// one may meet no triangle.
class Voxels {
 public:
  /// `is_closed` says, by Side::number(), which sides are walls or slip sides. If `hollow`, the
  /// fluid is what the mesh encloses.
  Voxels(const Solid& mesh, const Grid3& grid, const std::array<bool, 6>& is_closed, bool hollow,
         int threads);

  /// Of any point, in cells. At a cell's centre it is that cell's state, and takes no search.
  /// Elsewhere it is that of the nearest centre in sight, and solid if none around it is.
  bool is_solid(const Vec3& point) const;

  /// The voids that the mesh seals off and that were filled, and their cells: a cavity within a
  /// part, or a space between parts. The inside of a part is not one, nor is the overlap of two,
  /// nor a void under about four cells wide or against a side. A hollow mesh has none.
  int pockets() const { return pockets_; }
  std::int64_t pocket_cells() const { return pocket_cells_; }

 private:
  bool is_solid_cell(const Cell3& cell) const;

  Solid mesh_;
  Grid3 grid_;
  bool hollow_;
  Block block_;              ///< beyond which the cells are outside the mesh
  std::vector<bool> solid_;  ///< by Block::place
  int pockets_ = 0;
  std::int64_t pocket_cells_ = 0;
};

/// That of a solid's part in a `region`. A mesh's inside is what Voxels finds.
Bulk measure_bulk(const Solid& solid, const Box3& region);

}  // namespace wakeline::lattice
