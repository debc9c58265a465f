#pragma once

/// The accepted ranges. They bound the method's use; they do not ensure stability.
namespace wakeline::lattice::limits {

inline constexpr double min_lattice_speed = 0.005, max_lattice_speed = 0.09;
inline constexpr double min_relaxation_time = 0.505, max_relaxation_time = 3;
/// The health guard stops a run that leaves these, in lattice units.
inline constexpr double min_density = 0.5, max_density = 1.5, max_speed = 0.3;
/// A point within this many cells of a surface is on it.
inline constexpr double surface_tolerance = 1e-6;

}  // namespace wakeline::lattice::limits
