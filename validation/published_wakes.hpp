#pragma once

#include "wakeline/validation/validation.hpp"

namespace wakeline {

inline constexpr std::array wake_distances{5.0, 7.0, 10.0};  // in diameters

/// The lowest and highest peak deficits there of four published fits to simulations and lidar, for
/// a thrust coefficient of 0.8. The validation page names them.
struct PublishedWake {
  double roughness, intensity;
  std::array<double, 3> lowest, highest;
};
inline constexpr PublishedWake rough_land{0.5, 0.134, {0.20, 0.13, 0.08}, {0.24, 0.16, 0.10}},
    farmland{0.05, 0.094, {0.28, 0.19, 0.125}, {0.35, 0.23, 0.15}},
    smooth_land{0.005, 0.069, {0.35, 0.27, 0.18}, {0.45, 0.31, 0.21}};

}  // namespace wakeline
