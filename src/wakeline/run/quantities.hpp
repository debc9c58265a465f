#pragma once

#include <array>

#include "wakeline/lattice/solver.hpp"

// What is recorded of bodies and probes at every step. Series and summary share these names.
namespace wakeline {

struct BodyQuantity {
  enum Index { fx, fy, torque, cd, cl, offset_x, offset_y };
  static constexpr std::array names{"fx", "fy", "torque", "cd", "cl", "offset_x", "offset_y"};
  using Values = std::array<double, names.size()>;

  static Values of(const lattice::Model& model, const lattice::Readings::Load& load) {
    const double scale = 0.5 * model.density * model.reference_speed * model.reference_speed *
                         model.reference_length;
    return {load.force.x(),
            load.force.y(),
            load.torque,
            dot(model.drag_direction, load.force) / scale,
            cross(model.drag_direction, load.force) / scale,
            0,  // bodies are fixed in place
            0};
  }
};

struct ProbeQuantity {
  enum Index { ux, uy, pressure };
  static constexpr std::array names{"ux", "uy", "pressure"};
  using Values = std::array<double, names.size()>;

  static Values of(const lattice::Readings::Point& point) {
    return {point.velocity.x(), point.velocity.y(), point.pressure};
  }
};

}  // namespace wakeline
