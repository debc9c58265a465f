#pragma once

#include "wakeline/exec/execution.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/wind/inflow/gust_record.hpp"

namespace wakeline::wind {

/// A neutral boundary layer under a lid, in its cells' widths and its friction velocity. In those
/// units the flow above a rough wall is the same for any roughness, but for a uniform wind
/// (Townsend 1976). So one serves every case.
struct BoundaryLayer {
  /// Its lowest levels are cubes, and above them each is a tenth as thick as it is high.
  static constexpr int cubic_levels = 10, levels = 24;
  /// About what the wind's deviation comes to at a hub, for checks that cannot wait for it.
  static constexpr double usual_deviation = 1.75;

  static double depth() { return cubic_levels * std::exp(double(levels) / cubic_levels - 1); }

  GustRecord gusts;
  double interval = 0;  ///< between their planes
  std::vector<double> faces;
  std::vector<double> winds;  ///< by level
  /// Of the gusts along x, as a mast between the columns reads them, and as a nest gets them.
  std::vector<double> deviations;
  /// On the lowest level: the variance along x, less half of that across.
  double ground_variance = 0;
  /// By face: the shear stress of the motions that are too slow to count as gusts.
  std::vector<double> lost_stresses;
};

struct GrownLayer {
  BoundaryLayer layer;
  std::string warning;  ///< if it could not be kept for later runs
};

/// From the user's cache, or else grown in a periodic box and put there. Every rank must call it.
GrownLayer grow_boundary_layer(SolverList solvers, const exec::Execution& execution);
bool is_boundary_layer_cached(SolverList solvers);

}  // namespace wakeline::wind
