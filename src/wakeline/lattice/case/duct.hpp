#pragma once

#include "wakeline/lattice/model.hpp"

namespace wakeline::cases {

/// The way between the sides and the fixed bodies along one axis, as lubrication theory sees it.
struct Duct {
  Duct(const lattice::Model& model, int axis);

  /// Over the density, for a flow in m³/s, or m²/s in a plane: friction, and the head that the
  /// narrowest place takes.
  double pressure_drop(double flow) const;
  /// The flow that such a drop drives. Infinite if nothing resists it.
  double flow_at(double drop) const;

  double narrowest, widest = 0;  ///< open sections, which in a plane are widths
  double resistance = 0;

 private:
  double contraction() const { return (1 / squared(narrowest) - 1 / squared(widest)) / 2; }
};

}  // namespace wakeline::cases
