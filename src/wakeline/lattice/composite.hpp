#pragma once

#include "wakeline/lattice/hierarchy.hpp"

// The flow of all patches at the centres of any grid's cells. Each point takes it from the finest
// patch there, linearly. Every rank must make these calls, and the root gets the flow.
namespace wakeline::lattice {

/// Without the vorticity.
std::vector<CellFlow> glance(const Hierarchy& flow, const Grid3& grid, const Window3& window);

std::vector<CellFlow> flows_in(const Hierarchy& flow, const Grid3& grid, const Block& block,
                               FlowSource source = {});

/// A block in rising slices across `axis`, each small enough to fetch at once.
std::vector<Block> parts_to_scan(const Block& block, int axis);

/// Passes a block to `take`, in rising layers across `axis`.
using LayerSink = std::function<void(const Block& layer, std::span<const CellFlow>)>;
void scan(const Hierarchy& flow, const Grid3& grid, const Block& block, int axis,
          const LayerSink& take, FlowSource source = {});

}  // namespace wakeline::lattice
