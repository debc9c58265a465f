#pragma once

#include "wakeline/geometry/panels.hpp"
#include "wakeline/lattice/gauges/wall_fits.hpp"
#include "wakeline/lattice/hierarchy.hpp"

namespace wakeline::lattice {

/// Reads the pressure and the shear over a body's surface. Every rank must make the same calls,
/// and gets the same values.
class WallGauge {
 public:
  /// In pascals, and with no hydrostatic part.
  struct Stress {
    bool is_wet = false;
    double pressure = 0;
    Vec3 shear;
  };

  WallGauge(const Hierarchy& flow, int body);

  /// Where the case places the body. Those that stay dry are left out, if nothing moves near it.
  const Panelling& panelling() const { return panelling_; }
  Placement placement() const;
  /// By panel.
  std::vector<Stress> read() const;
  /// The mean of those pressures around the parts that touch a side or another body.
  double pressure_at_the_rim(std::span<const Stress> stresses) const;
  /// The force of the hydrostatic pressure.
  Vec3 buoyancy() const;

 private:
  Panelling all_panels() const;
  WallFits fit() const;
  void drop_dry_panels();
  std::vector<int> find_rim() const;
  Vec3 strain_of_the_wall(const Vec3& point, const Vec3& normal) const;

  const Hierarchy& flow_;
  const Body& body_;
  int number_;  ///< in the case
  Hierarchy::Member own_;
  Vec3 corner_;  ///< of its patch
  Panelling panelling_;
  std::vector<int> rim_;          ///< the panels within a cell of something that it may touch
  std::optional<WallFits> fits_;  ///< unless it moves, or something that moves can come near
};

}  // namespace wakeline::lattice
