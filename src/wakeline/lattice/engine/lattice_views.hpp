#pragma once

#include "wakeline/lattice/solver.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// The layer of cells that a cut lies in.
inline int layer_of(const Grid3& grid, const Cut& cut) {
  return int(clamped(cut.position / grid.spacing, 0, grid.cells[cut.normal] - 1));
}

/// A plane flow, or slices through the bodies of one in space. `solver` must outlive them.
std::vector<PictureView> lattice_views(const lattice::Solver& solver);

}  // namespace wakeline
