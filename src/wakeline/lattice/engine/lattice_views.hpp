#pragma once

#include "wakeline/lattice/hierarchy.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// A plane flow, or slices through the bodies of one in space. `solver` must outlive them.
std::vector<PictureView> lattice_views(const lattice::Hierarchy& solver);

}  // namespace wakeline
