#pragma once

#include <vector>

#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// The part of a case that one of its patches computes.
struct PatchModel {
  /// With the patch's corner as its origin, as a Solver needs it.
  Model model;
  /// The places in the case's lists of what it holds. A sensor may lie on several patches.
  std::vector<int> bodies, probes, sensors;
};

PatchModel model_of_patch(const Model& whole, int index);

/// The finest patch that has cells on all sides of a point. A parent's flow holds for a cell past
/// an interface.
int patch_at(std::span<const Patch> patches, const Vec3& point);

/// The domain and all its bodies, with its corner as the origin.
Model moved_to_origin(const Model& model);

}  // namespace wakeline::lattice
