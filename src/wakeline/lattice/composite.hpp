#pragma once

#include "wakeline/lattice/hierarchy.hpp"

// The flow of all patches at the centres of any grid's cells. Each point takes it from the finest
// patch there, linearly. Every rank must make these calls, and the root gets the flow.
namespace wakeline::lattice {

/// Without the vorticity.
std::vector<CellFlow> glance(const Hierarchy& flow, const Grid3& grid, const Window3& window);

/// Passes a block to `take`, in rising layers across `axis`.
using LayerSink = std::function<void(const Block& layer, std::span<const CellFlow>)>;
void scan(const Hierarchy& flow, const Grid3& grid, const Block& block, int axis,
          const LayerSink& take);

}  // namespace wakeline::lattice
