#pragma once

#include <vector>

#include "wakeline/lattice/setup/obstacles.hpp"
#include "wakeline/lattice/subdomain.hpp"

namespace wakeline::lattice {

/// Below this Reynolds number no wake or jet is known to lose its symmetry.
inline constexpr double least_unstable_reynolds = 20;

/// Weak eddies that break every symmetry of a flow: a swirl around each body or, if there is none,
/// a far weaker one off the middle of the domain. They are the curl of a potential that
/// vanishes near all surfaces and sides, so they add neither mass, momentum nor sound.
class Disturbance {
 public:
  /// For a flow at `speed`, in m/s, with the bodies where they now are.
  Disturbance(const Model& model, const Obstacles& obstacles, double speed);

  /// Several threads may call it at once, for different owned rows.
  void add_to(Subdomain& subdomain, Rows rows) const;

 private:
  /// In lattice units.
  struct Eddy {
    Obstacle core;
    double size, speed;
    Obstacles near;
  };

  std::vector<double> stream_function(int y) const;

  Vec3 axis_at(int z) const;

  Grid3 grid_;
  Solid point_;  ///< the core of the eddy that has no body
  std::vector<Eddy> eddies_;
};

}  // namespace wakeline::lattice
