#pragma once

#include <optional>

#include "wakeline/core/formula.hpp"

namespace wakeline::wind {

/// The mean wind by height above the ground: the log law if it has a roughness, else a power law.
struct WindProfile {
  double speed = 0, height = 0;  ///< a point of it
  double shear = 0;              ///< the power law's exponent
  std::optional<double> roughness;
  double depth = 1e9;  ///< above which the wind stays the same

  double at(double above_ground) const;
  /// The same, in z and h.
  Formula formula() const;
  /// The slope at `height` is that of a log law with this friction velocity.
  double friction_velocity() const;
};

}  // namespace wakeline::wind
