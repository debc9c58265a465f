#pragma once

#include "wakeline/wind/solver.hpp"
#include "wakeline/wind/turbine/prescribed_disk.hpp"

namespace wakeline {

/// A level unit vector: along the wind that the case suggests at the hub, or else along the shaft.
Vec3 wind_direction_at(const turbine::Turbine& turbine, const wind::Model& model);

/// What each turbine would see and give in the last step if it stood alone and faced the wind.
///
/// One that no other shades has its own free wind. A shaded one has that of its unshaded twins,
/// which are of its type and height. Without any, the wind of all unshaded turbines is carried to
/// its height along the inflow's profile, and through its own law. Over terrain, the flow at
/// t = 0 carries that wind to its site.
class UnwakedFarm {
 public:
  explicit UnwakedFarm(const wind::Solver& solver);

  /// Before the first step, on every rank. Over terrain, speed() and power() need it.
  void find_speed_ups();

  /// Empty if it is known. speed() and power() need that.
  const std::string& why_unknown() const { return why_unknown_; }
  bool is_shaded(std::size_t turbine) const { return members_[turbine].is_shaded; }
  /// The cube root of the mean cube, over the turbines that it comes from.
  double speed(std::size_t turbine) const;
  /// Electrical.
  double power(std::size_t turbine) const;

 private:
  struct Member {
    Vec3 wind_direction;
    bool is_shaded = false;
    double profile = 1;                   ///< the inflow over its rotor, in any unit
    std::optional<turbine::DiskLaw> law;  ///< OpenFAST has none
    std::vector<std::size_t> sources;     ///< the unshaded turbines whose wind it takes
    bool has_twins = false;               ///< which are then its sources; it may be its own
  };

  void find_shade();
  void find_profiles();
  void find_sources(std::size_t turbine);
  bool faces_wind(std::size_t turbine) const;
  /// These two are of an unshaded turbine.
  double own_speed(std::size_t turbine) const;
  double own_power(std::size_t turbine) const;
  double carried_speed(std::size_t source, std::size_t turbine) const;

  const wind::Solver& solver_;
  const wind::Model& model_;
  std::vector<Member> members_;
  std::string why_unknown_;
};

}  // namespace wakeline
