#pragma once

#include "wakeline/wind/case/site/site.hpp"

namespace wakeline::cases {

struct RotorPlace {
  std::string name;
  Vec2 at;            ///< of a disk's hub or a tower's foot, in the domain
  double hub_height;  ///< above the ground
  double diameter;
  Location where;
};

/// The case's turbines and then its farm's, before there is a mesh and before read_turbines. A farm
/// must have its center. Throws InputError, also for a turbine that is off the terrain.
std::vector<RotorPlace> survey_rotors(const Node& root, const Folder& folder, const Site& site);

}  // namespace wakeline::cases
