#pragma once

#include <optional>
#include <vector>

#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// How a probe reads the flow: bilinearly in open fluid, and near a surface or a side by a
/// quadratic fit to the fluid cells that can be seen from it.
struct ProbeSite {
  struct Share {
    Cell2 cell;
    double weight;
  };

  struct Surface {
    int body;
    Vec2 arm;  ///< from its centre, in cells
  };

  std::vector<Share> shares;
  std::optional<Surface> surface;  ///< of the fixed body that it lies on
  std::optional<Side> wall;        ///< the no-slip side that it lies on
  /// The body that leaves it no fluid to read.
  std::optional<int> buried_in;
};

ProbeSite locate_probe(const Model& model, const Obstacles& obstacles, const Probe& probe);

}  // namespace wakeline::lattice
