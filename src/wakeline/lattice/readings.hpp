#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// What one step measures, in SI units and per metre of span.
struct Readings {
  struct Load {
    Vec2 force;
    double torque = 0;

    void persist(Archive& archive) { archive(force, torque); }
  };
  struct Point {
    Vec2 velocity;
    double pressure = 0;

    void persist(Archive& archive) { archive(velocity, pressure); }
  };

  std::int64_t step = 0;
  std::vector<Load> bodies;
  std::vector<Point> probes;
  double inflow = 0, outflow = 0;  ///< kg/s through the outermost cells of inlets and outlets

  void persist(Archive& archive) { archive(step, bodies, probes, inflow, outflow); }
};

/// The whole fluid at one step.
struct Inspection {
  /// Root mean square change a step; that of velocity is over the reference speed.
  struct Change {
    double ux, uy, density;

    void persist(Archive& archive) { archive(ux, uy, density); }
  };

  double kinetic_energy = 0;  ///< the mean of |u|²/2
  double mean_density = 0;
  double max_mach = 0;
  std::optional<Change> change;
  /// The middle one of the cells outside the health guard's limits.
  std::optional<Cell2> unhealthy_cell;
};

}  // namespace wakeline::lattice
