#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <memory>
#include "wakeline/core/formula.hpp"
#include "wakeline/core/precision.hpp"
#include "wakeline/geometry/shape.hpp"
#include "wakeline/geometry/solid.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/grid/patch.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/walls.hpp"
#include "wakeline/lattice/limits.hpp"
#include "wakeline/lattice/motion.hpp"
#include "wakeline/lattice/readings.hpp"

namespace wakeline::lattice {

/// As a case spells them.
inline constexpr std::array collision_names{"trt", "bgk", "central-moment", "cumulant",
                                            "parametrised-cumulant"};
inline constexpr std::array wall_names{"interpolated", "quadratic", "stair-stepped",
                                       "central-linear"};
constexpr const char* name(Collision collision) { return collision_names[int(collision)]; }
constexpr const char* name(Walls walls) { return wall_names[int(walls)]; }

struct Boundary {
  /// At an interface, a patch meets its parent.
  enum class Type { periodic, wall, slip, inlet, outlet, interface };

  Type type = Type::periodic;
  /// An inlet or outlet imposes its velocity or a fixed pressure on its outermost cells (Zou & He
  /// 1997). Otherwise an inlet imposes its mass flow and an outlet lets sound leave.
  bool zou_he = false;
  VectorFormula velocity;  ///< of a wall or an inlet, with the inlet's profile included
  double ramp = 0;         ///< seconds over which the velocity rises from rest, as half a cosine
  Formula pressure;        ///< of an outlet, in time, apart from the hydrostatic part

  bool is_closed() const { return type == Type::wall || type == Type::slip; }

  /// The share of `velocity` that applies at `time`.
  double ramp_factor(double time) const {
    return time >= ramp ? 1 : 0.5 * (1 - std::cos(std::numbers::pi * time / ramp));
  }
};

/// A slot in a fixed body. It blows along the surface's normal, with half a cosine as its profile.
struct Jet {
  std::string name;
  double angle = 0;   ///< of its middle, seen from the body's centre: radians from +x
  double arc = 0;     ///< its full width, seen from there
  Formula flow_rate;  ///< m²/s, in time; negative for suction

  /// The share of its peak speed at `arm` from the body's centre.
  double profile(Vec2 arm) const;
};

struct Body {
  std::string name;
  Solid shape;          ///< as placed. In a plane flow it is an endless prism.
  bool hollow = false;  ///< the fluid is inside
  /// rad/s about `axis`, in time. A round surface slides; another turns, and needs a `motion`.
  Formula angular_velocity;
  std::optional<Motion> motion;
  /// Of a fixed body only.
  VectorFormula surface_velocity;
  std::vector<Jet> jets;

  Vec3 axis{0, 0, 1};              ///< of its spin
  bool is_turned_outline = false;  ///< that still runs through the whole domain
  int patch = 0;                   ///< the finest that holds it

  /// Of an endless prism.
  const Shape& outline() const { return shape.section(); }
  bool blows() const { return !jets.empty() || !surface_velocity.is_zero(); }
  /// Whether a turn about its pivot moves its surface.
  bool turns() const;
  /// Whether it is meant to turn about its axis, and no other.
  bool is_rotor() const {
    return !angular_velocity.is_zero() ||
           (motion && turns() && motion->can_move(Dof::angle) && !motion->tumbles());
  }
  /// Torque is taken about it.
  Vec3 pivot() const { return motion ? motion->pivot : shape.center(); }
  /// The directions of its tilts, and its axis.
  Rotation frame() const { return Rotation::of_z_to(axis); }
  /// From its axis to the farthest point of the surface or, if it tumbles, from its pivot.
  double radius() const;
  /// A box that holds a moving body throughout a range of displacements.
  Box3 sweep(const Box<Dof::count>& range) const;
  /// From where the case places it. Past a periodic side, it has come back through the other.
  Placement placement(const Readings::Load& now, const Grid3& grid) const;
  Twist twist(const Readings::Load& now) const { return Twist::of(now.velocity, frame()); }
  double length() const { return shape.length(); }
};

struct Probe {
  std::string name;
  Vec3 at;
};

/// Averages the flow over the fluid in a region.
struct Sensor {
  std::string name;
  Box3 region;
};

struct Force {
  Box3 region;
  VectorFormula acceleration;  ///< in time
  std::string name;
};

/// The size of the lattice's units in SI.
struct Units {
  double length, time, density;
  int dimensions;

  double displacement(int freedom) const { return Dof::is_turn(freedom) ? 1 : length; }
  double speed() const { return length / time; }
  double acceleration() const { return speed() / time; }
  double viscosity() const { return length * speed(); }
  double pressure() const { return density * speed() * speed(); }
  double gauge_pressure(double excess_density) const { return pressure() * excess_density / 3; }

  double flow_rate() const { return speed() * length; }  ///< per metre of span
  // In a plane flow, these are per metre of span.
  double area() const { return dimensions == 2 ? length : length * length; }

  double mass() const { return density * length * area(); }
  double mass_flow() const { return density * speed() * area(); }
  double force() const { return pressure() * area(); }
  double torque() const { return force() * length; }
};

/// Everything about a lattice case that does not change while it runs, in SI units. Its grid, its
/// units and all that follows from them are those of the coarsest level.
struct Model {
  Grid3 grid;  ///< of one layer in a plane flow

  Precision precision = Precision::float32;
  double density = 1;
  double viscosity = 1;  ///< kinematic
  Vec3 gravity;          ///< acts on bodies with mass too
  /// Whether any is sprung or free. It is then meant to sink through the fluid, and not with it, so
  /// a pressure bears the fluid's weight along every axis.
  bool has_weighty_bodies = false;
  double reference_speed = 1;
  double reference_length = 1;
  double reference_area = 1;                              ///< in space
  Vec3 drag_direction{1, 0, 0}, lift_direction{0, 1, 0};  ///< unit vectors at a right angle
  double lattice_speed = 0.05;                            ///< the reference speed, in cells a step
  Collision collision = Collision::trt;                   ///< of the finest level
  double smagorinsky = 0;  ///< Smagorinsky's constant, for central moments
  Walls walls = Walls::interpolated;
  std::array<Boundary, 6> boundaries;  ///< by Side::number()
  VectorFormula initial_velocity;
  /// Start as an incompressible fluid would, with pressure and stresses, and not from equilibrium.
  bool quiet_start = false;
  bool disturbance = false;  ///< break the flow's symmetry once it is under way
  std::vector<Body> bodies;
  std::vector<Probe> probes;
  std::vector<Sensor> sensors;
  std::vector<Force> forces;
  bool change_metrics = false;  ///< keep the last inspected field, to measure change against
  int mean_banks = 0;           ///< the windows in time over which it can keep mean fields at once

  std::vector<Patch> nests;  ///< the patches besides the root

  /// Of a case whose domain the program lays out.
  struct Stream {
    Box3 scene;    ///< the bodies and their near wake, which pictures show
    double width;  ///< of the widest wake
  };
  std::optional<Stream> stream;

  /// What ties the model of one patch to the rest. All is in its own coordinates.
  struct Setting {
    Patch patch;  ///< in those of the case
    /// The case's sides and forces, with its whole domain at this patch's spacing.
    std::shared_ptr<const Model> whole;
    std::vector<Block> covered;      ///< by each of its children
    std::vector<Body> inner_bodies;  ///< that finer patches hold
  } setting;

  std::vector<Patch> patches() const;
  int finest_level() const { return nests.empty() ? 0 : nests.back().level; }
  int level_of(const Body& body) const { return body.patch == 0 ? 0 : nests[body.patch - 1].level; }
  bool has_moving_bodies() const {
    return std::ranges::any_of(bodies, [](const Body& body) { return body.motion.has_value(); });
  }
  /// Of a moving body. An endless prism in space counts over the domain's depth.
  Bulk bulk_of(const Body& body) const;
  /// The same case on a uniform grid, with the spacing, collision and substeps of one level.
  Model on_level(int level) const;
  /// In a step of the coarsest level.
  double cell_updates() const;

  /// Of the model of one patch.
  const Model& whole() const { return setting.whole ? *setting.whole : *this; }
  bool has_interfaces() const { return setting.patch.level > 0 || !setting.covered.empty(); }
  bool is_covered(const Cell3& cell) const {
    return std::ranges::any_of(setting.covered, [&](const Block& by) { return by.contains(cell); });
  }
  /// Its steps in one of the coarsest level.
  int substeps() const { return 1 << setting.patch.level; }

  int dimensions() const { return dimensions_of(grid); }
  bool is_plane() const { return dimensions() == 2; }
  int sides() const { return 2 * dimensions(); }
  Directions directions() const { return {dimensions()}; }
  Units units() const {
    return {grid.spacing, lattice_speed * grid.spacing / reference_speed, density, dimensions()};
  }
  double relaxation_time() const { return 0.5 + 3 * viscosity / units().viscosity(); }
  double reynolds() const { return reference_speed * reference_length / viscosity; }
  /// The axes that are nearest to the drag's direction, and to the lift's.
  int axis_along_the_stream() const { return nearest_axis(drag_direction); }
  int axis_across_the_stream() const {
    return is_plane() ? 1 - axis_along_the_stream() : nearest_axis(lift_direction);
  }
  double cell_reynolds() const { return reference_speed * grid.spacing / viscosity; }
  int count_sides(Boundary::Type type) const {
    return int(std::ranges::count(boundaries, type, &Boundary::type));
  }
  /// Whether interpolation at a body's links may make a hundredth of the flow through the domain,
  /// as it does on solids and ducts in space. An outline makes far less.
  bool is_leaky(const Body& body) const {
    return !is_plane() && (body.hollow || !(body.shape.is_endless() || body.is_turned_outline));
  }
  /// Its range depends on whether the collision `is_central`.
  double least_relaxation_time(bool is_central) const {
    if (!is_central) return limits::min_relaxation_time;
    return is_plane() ? limits::min_central_relaxation_time : limits::min_cumulant_relaxation_time;
  }
  /// Plain bounce-back beside a fast stream lets an oscillation of two steps grow, unless viscosity
  /// damps it. Walls then use rules that do, at the sides and in gaps.
  bool damps_at_walls() const {
    return !is_plane() && is_central(collision) &&
           relaxation_time() < (collision == Collision::parametrised_cumulant
                                    ? max_parametrised_time
                                    : limits::min_relaxation_time);
  }
  /// Whether a link with no fluid behind it takes its own cell for the one behind.
  bool damps_in_gaps() const { return walls == Walls::quadratic && damps_at_walls(); }
  double mach() const { return std::numbers::sqrt3 * lattice_speed; }

  /// What the solver will allocate.
  double memory_bytes() const;
};

/// Of all of a body's surface in m², or in a plane its length.
double wetted_area(const Model& model, const Body& body);

}  // namespace wakeline::lattice
