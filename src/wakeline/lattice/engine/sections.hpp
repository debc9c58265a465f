#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// The layer of cells that a cut lies in.
inline int layer_of(const Grid3& grid, const Cut& cut) {
  return int(clamped((cut.position - grid.origin[cut.normal]) / grid.spacing, 0,
                     grid.cells[cut.normal] - 1));
}

/// Through the centres of a layer of the finest cells: one that shows the largest body, or the
/// middle one.
Cut cut_through_bodies(const lattice::Model& model, int normal);

/// Where it meets the surface of every body, and of their periodic images.
std::vector<Edge> section_of_bodies(const lattice::Model& model, std::span<const Solid> shapes,
                                    const Cut& cut);

}  // namespace wakeline
