#pragma once

#include <vector>

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Equilibrium at the reference density and the model's initial velocity. One for each thread.
class InitialState {
 public:
  InitialState(const Model& model, const Plan& plan);

  /// Valid until the next call.
  const Backend::Row& row(int y);
  /// Each edge cell's outward momentum.
  std::vector<double> outlet_trend() const;

 private:
  Vec2 momentum(Cell2 cell, Vec2 velocity) const;
  Vec2 velocity(Cell2 cell) const;

  const Plan& plan_;
  VectorFormula formula_;
  double unit_speed_;
  Backend::Row row_;
};

}  // namespace wakeline::lattice
