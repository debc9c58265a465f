#pragma once

#include <span>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/turbine/turbine.hpp"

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

  void persist(Archive& archive) {
    archive(thrust, torque, power, rotor_speed, sampled_speed, free_speed, correction, force);
  }
};

/// A step is: where it wants the wind, the wind there, and then its forces.
class Rotor {
 public:
  virtual ~Rotor() = default;

  virtual std::span<const Vec3> nodes() = 0;
  virtual void sense(std::span<const Vec3> wind) = 0;
  /// Adds to `points`.
  virtual Loads act(std::vector<ForcePoint>& points) = 0;

  virtual void persist(Archive& /*archive*/) {}
};

/// By momentum theory.
inline double induction(double thrust_coefficient) {
  return (1 - std::sqrt(1 - clamped(thrust_coefficient, 0, 1))) / 2;
}

}  // namespace wakeline::turbine
