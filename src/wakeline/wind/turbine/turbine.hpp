#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "wakeline/core/error.hpp"
#include "wakeline/core/formula.hpp"
#include "wakeline/core/vector.hpp"

// What a case says of a turbine, in SI units and the domain's frame.
namespace wakeline::turbine {

/// Contents by name.
using Files = std::map<std::string, std::string>;

/// The ground's height under a point.
using Ground = std::function<double(Vec2)>;

/// `point`, moved by a level `offset` and kept at its height over the ground.
inline Vec3 along_ground(const Vec3& point, const Vec3& offset, const Ground& ground) {
  if (offset == Vec3{}) return point;
  const Vec3 moved = point + offset;
  return moved + Vec3{0, 0, ground({moved.x(), moved.y()}) - ground({point.x(), point.y()})};
}

/// Turned anticlockwise, as seen from above.
inline Vec3 yawed(const Vec3& vector, double angle) {
  return angle == 0 ? vector : in_space(rotated(in_plane(vector), angle), vector.z());
}

struct PrescribedDisk {
  double thrust_coefficient = 0;
  bool is_local = false;         ///< on the disk's own velocity, not the upstream one
  double upstream_distance = 0;  ///< at which the latter is sampled
  /// If there are speeds, they give the coefficient and, unless it has none, the power.
  std::vector<double> speeds, thrust_coefficients, powers;
  double table_density = 0;
  double generator_efficiency = 1;  ///< electrical power over aerodynamic
  bool faces_wind = false;          ///< or else it keeps its yaw
  bool slows_its_wind = true;       ///< false if the wind that it sees is prescribed
};

/// OpenFAST's input files, which name each other without folders.
struct Deck {
  Files files;
  std::string main, aerodyn, elastodyn;
  std::string servodyn, beamdyn;  ///< empty if the deck does without; the latter is blade 1's
  Location where;                 ///< of the user's main file
  double time_step = 0;
  int abort_level = 0;              ///< the least status that stops a run
  bool states_air_density = false;  ///< in AeroDyn's file
};

struct OpenFastModel {
  enum class Actuator { disk, line };
  enum class Sampling { disk, upstream, disk_corrected };
  static constexpr double upstream_diameters = 2;

  std::shared_ptr<const Deck> deck;
  int number = 0;  ///< among the case's OpenFAST turbines
  Vec3 base;
  bool overrides_yaw = false;
  bool has_own_induction = true;    ///< or else the flow supplies it
  std::optional<double> last_time;  ///< if the deck cannot go on for ever
  Actuator actuator = Actuator::disk;
  Sampling sampling = Sampling::disk_corrected;
  bool corrects_lifting_line = false;
  int blade_points = 0, tower_points = 0;
  double tower_width = 0;  ///< 0 if its drag does not act on the flow
  double nacelle_drag_area = 0, nacelle_width = 0;

  /// The share of the wind that the nacelle's own force leaves at its centre.
  double nacelle_shelter() const {
    return 1 - nacelle_drag_area / (4 * std::numbers::pi * squared(nacelle_width));
  }
};

struct Turbine {
  std::string name;
  Vec3 hub;
  double diameter = 0;
  double yaw = 0;      ///< radians from +x to the shaft's downwind direction
  double width = 0;    ///< of the rotor's kernel
  double density = 0;  ///< of the air at the hub
  std::variant<PrescribedDisk, OpenFastModel> model;
  std::optional<Formula> yaw_schedule;  ///< in degrees, if the yaw changes with t

  double radius() const { return diameter / 2; }
  double area() const { return std::numbers::pi * squared(radius()); }
  Vec3 downwind() const { return {std::cos(yaw), std::sin(yaw), 0}; }
  Vec3 shaft(double tilt) const { return std::cos(tilt) * downwind() + Vec3{0, 0, std::sin(tilt)}; }
  const OpenFastModel* openfast() const { return std::get_if<OpenFastModel>(&model); }
  /// How far upwind of its rotor it samples the wind.
  double sampling_distance() const {
    const OpenFastModel* coupled = openfast();
    if (coupled == nullptr) return std::get<PrescribedDisk>(model).upstream_distance;
    const bool is_ahead = coupled->sampling == OpenFastModel::Sampling::upstream;
    return is_ahead ? OpenFastModel::upstream_diameters * diameter : 0;
  }
  /// OpenFAST's hub swings about its tower.
  Turbine turned_to(double new_yaw) const {
    Turbine turned = *this;
    turned.yaw = new_yaw;
    if (const OpenFastModel* coupled = openfast())
      turned.hub = coupled->base + yawed(hub - coupled->base, new_yaw - yaw);
    return turned;
  }
  /// How much the kernel weakens the induction that a disk sees (Shapiro, Gayme & Meneveau 2019).
  double smearing() const {
    return std::sqrt(6.0) * width / (radius() * std::sqrt(3 * std::numbers::pi));
  }
};

}  // namespace wakeline::turbine
