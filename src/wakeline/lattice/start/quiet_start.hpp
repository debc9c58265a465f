#pragma once

#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/start/projection.hpp"

namespace wakeline::lattice {

/// The flow that an incompressible fluid would have just after t = 0, in lattice units. Its
/// velocity is the model's, plus the potential flow that makes it meet the sides and the bodies.
/// Its pressure keeps it free of divergence. Any other start would send out sound.
class QuietStart {
 public:
  QuietStart(const Model& model, const Plan& plan);

  /// In a cell of the lattice: the excess density, and what to add to the model's velocity.
  Flow<double> at(const Cell3& cell) const;
  /// Whether a moving body covers a cell of this rank's rows, or of those beside them.
  bool is_covered(const Cell3& cell) const { return covered_(cell); }

 private:
  /// The two start cells around one of the lattice's, along an axis.
  struct Bracket {
    Cell2 index;
    Vec2 weight;
  };

  SolidMask covered_;
  std::array<std::vector<Bracket>, 3> brackets_;
  StartGrid cells_;
  std::vector<Flow<float>> flows_;  ///< NaN in solids
};

}  // namespace wakeline::lattice
