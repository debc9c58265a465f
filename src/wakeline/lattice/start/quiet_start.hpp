#pragma once

#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/start/projection.hpp"

namespace wakeline::lattice {

/// The flow that an incompressible fluid would have just after t = 0, in lattice units. Its
/// velocity is the model's, plus the potential flow that makes it meet the sides and the bodies.
/// Its pressure keeps it free of divergence. Any other start would send out sound.
///
/// A patch solves for the bodies of its children too, as well as it can see them, and they take the
/// two potentials on their interfaces from it.
class QuietStart {
 public:
  /// In a cell of the start grid. The density is NaN in solids.
  struct Solution {
    Flow<float> flow;
    double potential, head;
  };

  QuietStart(const Model& model, const Plan& plan, const QuietStart* parent = nullptr);

  /// The potential of the velocity and the head, at a point in the lattice's cells.
  Vec2 potentials_at(const Vec3& point) const;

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

  Bracket bracket_of(int axis, double coordinate) const;
  template <class Read>
  auto interpolated(const Bracket& x, const Bracket& y, const Bracket& z, const Read& read) const;

  SolidMask covered_;
  std::array<std::vector<Bracket>, 3> brackets_;
  StartGrid cells_;
  std::vector<Solution> solution_;
};

}  // namespace wakeline::lattice
