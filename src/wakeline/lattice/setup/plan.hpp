#pragma once

#include <vector>

#include "wakeline/exec/execution.hpp"
#include "wakeline/exec/ranks.hpp"
#include "wakeline/grid/row_lists.hpp"
#include "wakeline/lattice/kernels/bodies.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/probes.hpp"
#include "wakeline/lattice/kernels/sides.hpp"
#include "wakeline/lattice/setup/accelerations.hpp"
#include "wakeline/lattice/setup/interfaces.hpp"
#include "wakeline/lattice/setup/moving_bodies.hpp"
#include "wakeline/lattice/setup/probe_site.hpp"
#include "wakeline/lattice/setup/solid_mask.hpp"
#include "wakeline/lattice/setup/wetted_surface.hpp"

namespace wakeline::lattice {

/// A model laid on one rank's slab: the lists that a back end works through at every step.
struct Plan {
  /// Every rank must make one. `model` must outlive it.
  Plan(const Model& model, const exec::Execution& execution);

  SavedLayout saved_layout() const { return {slots, body_links.all().size()}; }
  std::size_t row_cells() const { return std::size_t(grid.cells[0]) * grid.cells[2]; }
  /// A CellKind, were there no moving bodies.
  std::uint8_t kind_of(const Cell3& cell) const;
  /// With the moving bodies in these `states`.
  Obstacles all_obstacles(std::span<const Kinematics> states) const {
    return joined(obstacles, moving.at(states));
  }

  const Model& source;
  Grid3 grid;
  Slab slab;
  Relaxation relaxation;
  bool change_metrics;
  AccumulatorLayout accumulators;
  MovingBodies moving;
  SideConditions sides;
  int perimeter;  ///< cells along the sides
  /// By side. The CPU applies resting and slip walls that run along x by copying whole lines, so
  /// those have no cells or links in its lists, and the last of them no slots.
  std::array<bool, 6> is_listed{};
  std::size_t slots = 0;
  Accelerations accelerations;
  Obstacles obstacles;  ///< the fixed bodies
  SolidMask solid;      ///< of fixed bodies
  Interfaces interfaces;
  std::vector<ProbeSite> probes;
  std::vector<Vec3> sensor_centroids;  ///< of their fluid, in metres
  std::vector<double> sensor_cells;    ///< of their fluid

  // Counted over all ranks.
  std::int64_t fluid_cells = 0;  ///< that no child covers, were there no moving bodies
  int inlet_cells = 0;
  int outlet_cells = 0;  ///< of non-reflecting outlets

  // By body.
  std::vector<double> link_weights;        ///< the sum of its links' lattice weights
  std::vector<double> correction_weights;  ///< the weight that its mass correction is spread over
  std::vector<double> max_arms;            ///< Pivot::max_arm
  std::vector<WettedSurface> wetted_surfaces;

  // What a step works on besides the collision.
  RowLists<SideLink> side_links;        ///< populations that enter through a side
  RowLists<BodyLink> body_links;        ///< links that fixed bodies cut
  RowLists<SideCell> side_cells;        ///< every fluid cell along a listed side
  RowLists<SideCell> imposed_cells;     ///< those of inlets and of Zou–He outlets
  RowLists<CellBehind> cells_behind;    ///< second cells of the links with quadratic walls
  RowLists<ProbeWeight> probe_weights;  ///< cells that probes and sensors read
};

}  // namespace wakeline::lattice
