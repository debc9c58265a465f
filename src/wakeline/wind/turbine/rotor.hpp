#pragma once

#include <span>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/wind/turbine/induction.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

namespace wakeline::turbine {

struct ForcePoint {
  Vec3 position;
  double width;
  Vec3 force;  ///< on the fluid
};

/// On a turbine, at the end of a step.
struct Loads {
  double thrust = 0, torque = 0, power = 0;
  double rotor_speed = 0;    ///< rad/s
  double sampled_speed = 0;  ///< along the shaft, as a mean over the rotor's area
  double free_speed = 0;     ///< the undisturbed wind that the model takes this to stand for
  double correction = 0;     ///< the rms of what a line's correction adds to the wind
  Vec3 force;                ///< all that the flow is to feel, reversed
  double electrical_power = 0;
  double yaw = 0;          ///< radians
  double cross_speed = 0;  ///< of a prescribed disk: the level wind across its shaft
  /// Of OpenFAST's first blade, in degrees and N m.
  double pitch = 0, root_flap_moment = 0, root_edge_moment = 0;

  void persist(Archive& archive) {
    archive({{"thrust", thrust},
             {"torque", torque},
             {"power", power},
             {"rotor_speed", rotor_speed},
             {"sampled_speed", sampled_speed},
             {"free_speed", free_speed},
             {"correction", correction},
             {"force", force},
             {"electrical_power", electrical_power},
             {"yaw", yaw},
             {"cross_speed", cross_speed},
             {"pitch", pitch},
             {"root_flap_moment", root_flap_moment},
             {"root_edge_moment", root_edge_moment}});
  }
};

/// Where a rotor stands.
struct Stance {
  Vec3 hub, shaft;
  Vec3 first_tip;           ///< from the hub
  std::int64_t blades = 0;  ///< a prescribed disk has none
};

/// What a rotor knows of the simulation.
struct Surroundings {
  double spacing, time_step;
  Ground ground = [](Vec2) { return 0.0; };
};

/// A step is: where it wants the wind, the wind there, and then its forces.
class Rotor {
 public:
  virtual ~Rotor() = default;

  virtual std::span<const Vec3> nodes() = 0;
  virtual void sense(std::span<const Vec3> wind) = 0;
  /// Before each of OpenFAST's steps, on its thread.
  virtual void give_wind() {}
  /// Adds to `points`.
  virtual Loads act(std::vector<ForcePoint>& points) = 0;

  virtual Stance stance() const = 0;

  /// The yaw that its schedule has for the coming step.
  virtual void steer(double yaw) = 0;
  /// Holds a prescribed disk at a yaw or, with none, leaves it to its case.
  virtual void turn(std::optional<double> /*yaw*/) {}
  /// A prescribed disk then takes the next wind for its mean.
  virtual void forget_wind() {}
  virtual void persist(Archive& /*archive*/) {}
};

}  // namespace wakeline::turbine
