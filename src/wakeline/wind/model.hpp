#pragma once

#include <optional>
#include <string>

#include "wakeline/core/formula.hpp"
#include "wakeline/core/precision.hpp"
#include "wakeline/grid/patch.hpp"
#include "wakeline/wind/mesh.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

// A wind case as the solver needs it: checked, constant and in SI units.
namespace wakeline::wind {

inline constexpr double gravity = 9.81, karman = 0.41;
inline constexpr double gas_constant = 287, heat_capacity = 1004.5;  // of dry air
/// The Prandtl number of the molecular viscosity, and of Smagorinsky's and Vreman's closures.
inline constexpr double prandtl = 1.0 / 3;
/// The stability limit of three-stage Runge-Kutta for diffusion.
inline constexpr double max_diffusion_number = 0.62;

using VelocityFormula = std::array<Formula, 3>;

enum class Advection { centered, upwind3, upwind5 };
enum class Closure { none, smagorinsky, vreman, amd };

struct Boundary {
  /// The last is where a nest meets its parent.
  enum class Type { periodic, wall, slip, inlet, outlet, interface };

  Type type = Type::periodic;
  VelocityFormula velocity;
  double ramp = 0;
  bool is_recorded = false;        ///< an inlet whose values come from an InflowSource
  double perturbation_height = 0;  ///< of an inlet with cell perturbations

  double roughness = 0;  ///< of a wall that follows Monin-Obukhov similarity
  std::optional<Formula> heat_flux, temperature;

  double ramp_factor(double time) const {
    return time < ramp ? (1 - std::cos(std::numbers::pi * time / ramp)) / 2 : 1;
  }
  bool changes_in_time() const;
};

struct Atmosphere {
  struct HeldWind {
    Vec2 velocity;
    double height;
  };

  Formula potential_temperature = 300.0;  ///< of the base state, in z
  bool is_hydrostatic = false;            ///< or else its density is constant
  bool carries_heat = false;              ///< false if the temperature can never leave a constant
  double coriolis = 0;
  std::optional<Vec2> geostrophic_wind;
  std::optional<HeldWind> held_wind;
  double damping_depth = 0, damping_rate = 0;

  double base_temperature(double height) const {
    return potential_temperature.at({0, 0, height}, 0);
  }
  /// The solver keeps temperatures as their excess over this.
  double reference_temperature() const { return base_temperature(0); }
};

/// Values by height over flat ground. They are linear between, and constant beyond the ends.
struct Profile {
  std::vector<double> heights, values;

  void add(double height, double value) {
    heights.push_back(height);
    values.push_back(value);
  }
  double at(double height) const;
};

/// What keeps a stream's boundary layer as it came in, along the domain.
struct LayerUpkeep {
  Profile drive;  ///< an acceleration along x
  /// What a stated wind has over the one that sustains its turbulence.
  std::optional<Profile> excess_wind;
  /// By level of refinement, those that give the wall the same drag. Empty over a map of them.
  std::vector<double> roughnesses;
};

struct Probe {
  std::string name;
  Vec3 at;
};

struct Sensor {
  std::string name;
  Block cells;
  int patch = 0;  ///< whose cells they are
};

struct Force {
  Vec3 acceleration;
  std::optional<Box<3>> region;
  std::string name;
};

/// A box of finer cells. Its patch counts the levels along z as if the cells were cubes.
struct Nest {
  Patch patch;
  Mesh mesh;
};

struct Model {
  Precision precision = Precision::float32;
  Mesh mesh;
  /// Patch n + 1 is nest n, and patch 0 is the root, on `mesh`.
  std::vector<Nest> nests;
  /// The whole domain on each level of refinement, over flat ground.
  std::vector<Mesh> refined_meshes;
  int anchor_level = 0;  ///< on which the turbines stand
  /// Of a nest's own model: its level of refinement, and the case's model.
  int level = 0;
  const Model* nested_in = nullptr;

  double time_step = 0;
  double density = 1, viscosity = 0;  ///< at height 0; kinematic
  double reference_speed = 1;

  Advection advection = Advection::upwind5;
  Closure closure = Closure::none;
  double closure_constant = 0;
  bool drifts_streaks = false;

  std::array<Boundary, 6> boundaries;
  Atmosphere atmosphere;
  std::vector<Force> forces;
  std::optional<LayerUpkeep> upkeep;

  VelocityFormula initial_velocity;
  Formula initial_noise, initial_warming;
  std::int64_t seed = 0;

  std::vector<turbine::Turbine> turbines;
  std::optional<VelocityFormula> prescribed_velocity;  ///< that turbines see in place of the flow
  std::vector<Probe> probes;
  std::vector<Sensor> sensors;
  bool keeps_mean_fields = false;

  const Boundary& ground() const { return boundaries[Side{z, false}.number()]; }
  bool has(Boundary::Type type) const;
  bool has_interface(Side side) const {
    return boundaries[side.number()].type == Boundary::Type::interface;
  }
  std::vector<Side> interfaces() const;
  /// The velocity's components, and the temperature if it is carried.
  int carried_fields() const { return atmosphere.carries_heat ? 4 : 3; }
  bool uses_openfast() const;
  /// Whether an upright inlet tells what wind lies beyond the outlets.
  bool has_ambient_wind() const;
  /// A geostrophic wind, or a force that acts everywhere.
  bool has_own_drive() const;
  bool has_own_diffusivity() const { return closure == Closure::amd && atmosphere.carries_heat; }
  /// The level wind that the case suggests for a place, if only by its direction, or zero.
  Vec2 expected_wind(const Vec3& place) const;
  /// The level whose mean wind sets a rough wall's stress.
  int wall_level() const;

  const Model& whole() const { return nested_in != nullptr ? *nested_in : *this; }
  /// Each as a flow of its own, with interfaces among its sides. They refer to this one.
  std::vector<Model> models_of_nests() const;
  std::vector<Patch> patches() const;
  const Mesh& mesh_of(int patch) const { return patch == 0 ? mesh : nests[patch - 1].mesh; }
  int level_of(int patch) const { return patch == 0 ? 0 : nests[patch - 1].patch.level; }
  int finest_level() const { return level_of(int(nests.size())); }
  double spacing_on(int refinement) const { return std::ldexp(mesh.grid().spacing, -refinement); }
  /// The root's cell that holds one of this mesh's.
  Cell3 root_cell(const Cell3& cell) const;
  /// The finest that holds a point.
  int patch_at(const Vec3& point) const;
  /// From the finest patch that stands there.
  double ground_at(Vec2 point) const;
  /// A point that lies outside the domain by less than `slack` metres counts as inside.
  bool contains(const Vec3& point, double slack) const;

  /// The base state's density, over `density`. NaN above the top of its atmosphere.
  double relative_density(double height) const;
  /// The sum of the Courant numbers along the axes above which the time step is unstable.
  double max_courant() const;
  /// These two are of all patches.
  double cell_count() const;
  double memory_bytes() const;
  /// For a grid that is too large to build a mesh for.
  double memory_bytes(const Cell3& cells, bool has_terrain) const;
};

}  // namespace wakeline::wind
