#pragma once

#include <functional>
#include <string>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// Turbines as seen from above. Places are in metres to the east and the north.
struct FarmMap {
  struct Turbine {
    std::string name;
    Vec2 place;
    double diameter;
    double yaw;    ///< radians from the east to its shaft
    double power;  ///< W
  };

  std::string title, note;
  Vec2 wind;  ///< a unit vector, the way that it blows
  std::vector<Turbine> turbines;
  /// Its height, or NaN where that is unknown. Flat ground needs none.
  std::function<double(Vec2)> ground;
  double ground_spacing = 0;  ///< of the heights that it interpolates
};

/// As a PNG picture, with north up and the turbines coloured by their power. There must be some.
std::string draw_farm_map(const FarmMap& map);

}  // namespace wakeline
