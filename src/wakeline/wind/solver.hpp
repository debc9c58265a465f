#pragma once

#include "wakeline/wind/controls.hpp"
#include "wakeline/wind/turbines.hpp"

namespace wakeline::wind {

/// What every step records, in SI units.
struct Readings {
  struct Point {
    Vec3 velocity;
    double pressure = 0, temperature = 0;

    void persist(Archive& archive) {
      archive({{"velocity", velocity}, {"pressure", pressure}, {"temperature", temperature}});
    }
  };

  std::int64_t step = 0;
  Turbines::Result farm;
  std::vector<Point> probes, sensors;

  void persist(Archive& archive) {
    archive({{"step", step}, {"farm", farm}, {"probes", probes}, {"sensors", sensors}});
  }
};

/// Of the whole flow.
struct Inspection {
  double kinetic_energy = 0;    ///< per unit mass
  double courant = 0;           ///< the largest sum over the three axes in any cell
  double divergence = 0;        ///< the largest, times the spacing, over the reference speed
  std::optional<Vec3> fastest;  ///< where the Courant number is largest, if that is near its limit
  bool is_healthy = true;
};

/// Large-eddy simulation of an anelastic flow with turbines in it. Every rank must make the same
/// calls.
class Solver {
 public:
  /// `model` must outlive it. `inflow` serves a recorded inlet. Throws InputError.
  Solver(const Model& model, const exec::Execution& execution, InflowSource inflow = {});

  const Model& model() const { return model_; }
  const exec::Execution& execution() const { return flow_.execution(); }
  const Hierarchy& flow() const { return flow_; }
  const Subdomain& subdomain(int patch = 0) const { return flow_.patches()[patch].subdomain; }
  Turbines& turbines() { return turbines_; }
  const Turbines& turbines() const { return turbines_; }

  std::int64_t step() const { return readings_.step; }
  double time() const { return double(step()) * model_.time_step; }
  const Readings& readings() const { return readings_; }

  /// One step. Throws Breakdown, after which the state is unknown.
  void advance();
  Inspection inspect() const;
  /// What a precursor records.
  InflowPlane inflow_plane() const;
  /// At this rank's `points`, as probes read it.
  std::vector<Readings::Point> flow_at(std::span<const Vec3> points) const;

  /// These last until they are set again. They throw InputError, and then change nothing.
  void set_yaw(int turbine, double radians);
  void set_force(int force, const Vec3& acceleration);
  const Controls& controls() const { return controls_; }
  /// Whatever `controls` leaves unset goes back to the model's value.
  void set_controls(Controls controls);

  /// After the fields have been written anew: as those of step 0, or as those that persist() saw.
  void start();
  void resume();
  void persist(Archive& archive) { archive({{"readings", readings_}, {"sides", sides()}}); }

 private:
  Sides& sides() { return flow_.patches().front().sides; }
  Monitors monitors_of(int patch) const;
  Forcing prepare(Hierarchy::Member& patch);
  void read_points();

  const Model& model_;
  Hierarchy flow_;
  Turbines turbines_;
  Driving driving_;  ///< of the last step
  Readings readings_;
  Controls controls_;
};

}  // namespace wakeline::wind
