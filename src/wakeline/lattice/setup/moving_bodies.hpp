#pragma once

#include <deque>
#include <span>
#include <vector>

#include "wakeline/exec/execution.hpp"
#include "wakeline/lattice/kernels/moving_body.hpp"
#include "wakeline/lattice/setup/facet_store.hpp"
#include "wakeline/lattice/setup/obstacles.hpp"

namespace wakeline::lattice {

/// A model's moving bodies on the lattice, and the ranks that carry them: those that hold a row
/// that any of them can reach. The model must outlive it.
class MovingBodies {
 public:
  MovingBodies(const Model& model, const AccumulatorLayout& accumulators,
               const exec::Execution& execution, int max_halo);

  std::vector<MovingBody> bodies;
  std::vector<Kinematics> initial_states;
  Extent extent;
  bool pierce_sides = false;  ///< whether any runs through a wall or a slip side

  bool carried_here = false;
  bool reported_here = false;   ///< on the first rank that carries them
  std::vector<int> partners;    ///< the other carriers, if they must share the load on a spring
  bool straddle_ranks = false;  ///< several ranks hold rows that one body can reach

  /// Two for each body, as MovingData::body_steps starts.
  static std::vector<BodyStep> steps_at_rest(std::span<const MovingBody> bodies);

  /// With every periodic image that is near the domain.
  Obstacles at(std::span<const Kinematics> states) const;
  /// Calls `visit` with each cell of a row that they cover, just as their kernels would find it.
  void for_each_covered(std::span<const Kinematics> states, int y,
                        const std::function<void(const Cell3&)>& visit) const;
  /// Whether any may reach a region, given in cells.
  bool can_enter(const Box3& region) const;
  /// The rows that a body's kernels may touch, wherever it goes.
  Rows band_of(int mover) const;

 private:
  MovingBody lay_on_lattice(int index, int threads);
  void find_carriers(const exec::Ranks& ranks, int max_halo);

  const Model& model_;
  std::deque<FacetStore> stores_;
};

Structure structure_of(const Model& model, const Body& body);
Kinematics initial_state_of(const Model& model, const Body& body);

/// The displacement that a degree of freedom's path gives after `steps` steps, in lattice units.
double path_at(const Model& model, const Motion& motion, int freedom, std::int64_t steps);

/// In metres, of a state in lattice units.
Placement placement_of(const Model& model, const Body& body, const Kinematics& state);

}  // namespace wakeline::lattice
