#pragma once

#include <span>
#include <vector>

#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/controls.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Fills in a batch's WallMotion for each link of the fixed bodies: their spin, jets and surface
/// velocity.
class SurfaceTables {
 public:
  /// Every rank must make one. Throws InputError if a jet has no link to blow through.
  SurfaceTables(const Model& model, const Plan& plan, const exec::Ranks& ranks);

  /// Must follow any change of a body's controls.
  void mark_changed(int body) { surfaces_[body].is_stale = true; }
  /// In m²/s: the largest at which the jet stays within limits::max_speed.
  double max_flow_rate(int body, int jet) const;

  /// Of a fixed body's wall, in SI units, at a point on it or near it.
  Vec3 velocity_at(int body, const Controls& controls, const Vec3& point, double time) const;

  /// Rewrites only what has changed, so `batch` must be the same one in every call.
  void tabulate(std::span<const Controls> controls, Batch& batch);

 private:
  /// A jet's opening.
  struct Slot {
    std::vector<Vec3> profile;  ///< by the body's link: a velocity, at most 1
    double flow_rate;           ///< of that profile, for a cell of span
  };
  struct Surface {
    std::vector<int> links;
    std::vector<Slot> slots;  ///< by jet
    /// By link, if it has a surface velocity: the normal times the area that the link stands for.
    std::vector<Vec3> elements;
    bool changes_in_time = false;
    bool is_stale = true;
  };

  Vec3 normal_at(const BodyLink& link) const;
  Slot make_slot(int body, const Jet& jet, const exec::Ranks& ranks) const;
  std::vector<Vec3> surface_elements(int body, const exec::Ranks& ranks) const;
  void tabulate(int body, const Controls& controls, double time, WallMotion* walls);

  const Model& model_;
  const Plan& plan_;
  Obstacles obstacles_;            ///< by body, where the case places it
  std::vector<Surface> surfaces_;  ///< by body
  std::vector<double> slot_speeds_;
};

}  // namespace wakeline::lattice
