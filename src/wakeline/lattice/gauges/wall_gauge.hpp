#pragma once

#include "wakeline/geometry/panels.hpp"
#include "wakeline/lattice/gauges/wall_fits.hpp"
#include "wakeline/lattice/hierarchy.hpp"

namespace wakeline::lattice {

/// A rigid motion in the plane, from where the case places a body.
struct Placement {
  Vec2 pivot, offset, turn{1, 0};

  Vec3 turned(const Vec3& vector) const {
    return in_space(rotated(in_plane(vector), turn), vector.z());
  }
  Vec3 turned_back(const Vec3& vector) const {
    return Placement{.turn = {turn.x(), -turn.y()}}.turned(vector);
  }
  Vec3 moved(const Vec3& point) const {
    return turned(point - in_space(pivot)) + in_space(pivot + offset);
  }
};

/// The domain, with its periodic sides moved to lie around a box that is shorter than the period.
Box3 period_around(const Box3& box, const Grid3& grid);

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

  /// Those that the fluid can wet, where the case places the body.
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
