#pragma once

#include <array>

#include "wakeline/core/vector.hpp"

// The arrays that OpenFAST 4.2 and 5.0 share through their ExtInfw interface, which owns them.
namespace wakeline::turbine {

struct FloatArray {
  float* data = nullptr;
  int length = 0;
};

struct VectorArray {
  std::array<FloatArray, 3> components;

  int size() const { return components[0].length; }
  Vec3 operator[](int n) const {
    return {components[0].data[n], components[1].data[n], components[2].data[n]};
  }
  void set(int n, const Vec3& value) const {
    for (int axis = 0; axis < 3; ++axis) components[axis].data[n] = float(value[axis]);
  }
};

/// ExtInfw_InputType_t. Both lists run hub, blades from root to tip, tower. Positions are from the
/// tower's base, and loads are on the turbine.
struct ExternalLoads {
  void* unused = nullptr;
  VectorArray nodes;
  VectorArray points, point_velocities;
  FloatArray orientations;
  VectorArray forces, moments;
  FloatArray chords;

  bool is_finite() const {
    double sum = 0;
    for (int n = 0; n < points.size(); ++n) sum += norm(points[n] + forces[n] + moments[n]);
    return std::isfinite(sum);
  }
  /// The first row of the hub's matrix, which is stored by columns.
  Vec3 shaft() const {
    const Vec3 axis{orientations.data[0], orientations.data[3], orientations.data[6]};
    return axis / norm(axis);
  }
};

/// ExtInfw_OutputType_t.
struct ExternalWind {
  void* unused = nullptr;
  VectorArray velocities;
  FloatArray outputs;
};

/// What only OpenFAST's table of outputs tells, in W, degrees and N m. NaN where that lacks it.
struct TabledOutputs {
  double generator_power = NAN, pitch = NAN, root_flap_moment = NAN, root_edge_moment = NAN;
};

struct ExternalInflow {
  ExternalLoads loads;
  ExternalWind wind;
  int blades = 0, blade_nodes = 0, tower_nodes = 0;
  Vec3 angular_velocity;
  TabledOutputs outputs;
};

}  // namespace wakeline::turbine
