#pragma once

#include <cstdint>

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/feedback.hpp"
#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/setup/side_links.hpp"

namespace wakeline::lattice {

/// Fills in a batch's wall and inlet velocities, outlet densities and mass corrections.
class SideTables {
 public:
  /// Steady values are written to `batch` once, so every call of `tabulate` fills in that one.
  SideTables(const Model& model, const Plan& plan, Batch& batch);

  void tabulate(const Feedback& feedback);

 private:
  double outlet_density(int side, double net_outflow, double time) const;
  void tabulate_mass_corrections(const Feedback& feedback);
  void tabulate_terms(Side side, double time, double* side_terms);
  void add_damping_terms(Side side, double* side_terms) const;
  std::ptrdiff_t middle_of(const Cell3& cell) const;
  void sample_velocity(Side side, double time);
  void hold_edges_still(Side side);

  const Model& model_;
  const Plan& plan_;
  Perimeter perimeter_;
  Block halves_;                  ///< the points of one side, every half cell
  std::vector<Vec3> velocities_;  ///< at those, in lattice units
  Batch& batch_;
};

}  // namespace wakeline::lattice
