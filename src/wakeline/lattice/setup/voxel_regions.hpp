#pragma once

#include <array>

#include "wakeline/lattice/setup/voxel_raster.hpp"

namespace wakeline::lattice {

/// What Voxels is given.
struct MeshInDomain {
  const Solid& mesh;
  const Grid3& grid;
  std::array<bool, 6> is_closed;
  bool hollow;
};

/// Makes each connected region of clear cells fluid, solid or a pocket, or else leaves it `near`
/// for its neighbours to decide. Returns the number of pockets.
int decide_clear_regions(VoxelRaster& raster, const MeshInDomain& given, int threads);

}  // namespace wakeline::lattice
