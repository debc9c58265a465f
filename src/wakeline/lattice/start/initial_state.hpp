#pragma once

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/start/quiet_start.hpp"

namespace wakeline::lattice {

/// The populations at t = 0, a row at a time. One for each thread.
class InitialState {
 public:
  /// Without a `quiet` start, they are in equilibrium at the reference density and the model's
  /// initial velocity.
  InitialState(const Model& model, const Plan& plan, const QuietStart* quiet);

  /// Valid until the next call. Rising rows are the quickest.
  const Backend::Row& row(int y);

 private:
  /// NaN in solids, and empty outside the grid.
  std::vector<Flow<double>> flows_in(int y);

  const Plan& plan_;
  const QuietStart* quiet_;
  VectorFormula formula_;
  double unit_speed_;
  int next_row_ = -1;
  std::vector<Flow<double>> below_, middle_, above_;
  Backend::Row row_;
};

/// The same stresses, with `change` added to the density and the velocity.
Populations<double> shifted(const Populations<double>& f, const Flow<double>& change);

/// The same flow in lattice units whose speed is 1 / `factor` times as large. Velocity scales by
/// the factor and pressure by its square; the part out of equilibrium settles within a few steps.
Populations<double> rescaled(const Populations<double>& f, double factor);

}  // namespace wakeline::lattice
