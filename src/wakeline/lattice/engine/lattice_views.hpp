#pragma once

#include "wakeline/lattice/engine/lattice_means.hpp"
#include "wakeline/lattice/hierarchy.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// A plane flow, or slices through the bodies of one in space. `solver` and `means` must outlive
/// them.
std::vector<PictureView> lattice_views(const lattice::Hierarchy& solver, const LatticeMeans& means,
                                       const Framing& framing);

/// The cells over a `box`, or else over all that is to be shown, on the finest level of which there
/// are not `too_many`.
Grid3 cells_of_scene(const lattice::Model& model, const std::function<bool(const Grid3&)>& too_many,
                     std::optional<Box3> box = {});

}  // namespace wakeline
