#pragma once

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Equilibrium at the reference density and the model's initial velocity. One for each thread.
class InitialState {
 public:
  InitialState(const Model& model, const Plan& plan);

  /// Valid until the next call.
  const Backend::Row& row(int y);

 private:
  const Plan& plan_;
  VectorFormula formula_;
  double unit_speed_;
  Backend::Row row_;
};

/// The same flow in lattice units whose speed is 1 / `factor` times as large. Velocity scales by
/// the factor and pressure by its square; the part out of equilibrium settles within a few steps.
Populations<double> rescaled(const Populations<double>& f, double factor);

}  // namespace wakeline::lattice
