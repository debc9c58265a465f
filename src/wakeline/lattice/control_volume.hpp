#pragma once

#include "wakeline/lattice/solver.hpp"

namespace wakeline {

/// A box around one body, whose weight falls smoothly from one to zero over its rim. With that
/// weight φ, the momentum equation gives the body's force from the velocity and pressure alone:
///
///     F = -d/dt ∫ φ ρu + ∫ ∇φ · (ρuu + p - τ) + ∫ φ ρa
///
/// The moments of the same terms about `origin` give the torque.
struct ControlVolume {
  struct Sample {
    lattice::Wrench momentum;  ///< the first integral
    lattice::Wrench supply;    ///< the other two

    void persist(Archive& archive) {
      archive({{"momentum", momentum.force},
               {"supply", supply.force},
               {"angular_momentum", momentum.torque},
               {"angular_supply", supply.torque}});
    }
  };

  /// With room for the body to move for `steps`. Empty if a side or another body is too near.
  /// Around a body that spans a periodic z, it has no rim along that axis.
  static std::optional<ControlVolume> around(const lattice::Solver& solver,
                                             std::span<const Solid> shapes, int body, int steps);

  /// Every rank must call it. Empty but on the root, or if a body has entered the rim.
  std::optional<Sample> sample(const lattice::Solver& solver, const Solid& shape, int body) const;

  void persist(Archive& archive) {
    archive({{"low", low}, {"high", high}, {"rim", rim}, {"origin", origin}});
  }

  Cell3 low{}, high{};  ///< the first and last cells of full weight
  int rim = 0;          ///< in cells
  Vec3 origin;          ///< where the body's pivot was when the box was laid
};

}  // namespace wakeline
