#pragma once

/// The accepted ranges. They bound the method's use; they do not ensure stability.
namespace wakeline::lattice::limits {

inline constexpr double min_lattice_speed = 0.0001, max_lattice_speed = 0.09;
inline constexpr double min_relaxation_time = 0.505, max_relaxation_time = 3;
/// With central moments. Nearer to a half, float no longer holds the viscosity to 1 %.
inline constexpr double min_central_relaxation_time = 0.50001;
/// In space. There, such a flow is turbulent, and its viscosity matters less than the limiter's.
inline constexpr double min_cumulant_relaxation_time = 0.5000001;
/// The health guard stops a run that leaves these, in lattice units.
inline constexpr double min_density = 0.5, max_density = 1.5, max_speed = 0.3;
/// A point within this many cells of a surface is on it.
inline constexpr double surface_tolerance = 1e-6;
/// A probe within this many cells of a surface is moved onto it.
inline constexpr double probe_tolerance = 0.1;

/// Beside an interface, TRT is used up to this Reynolds number of a cell. It hardly damps the odd
/// modes that an interface excites.
inline constexpr double max_cell_reynolds_of_nested_trt = 1;
/// The finest levels, which carry the near wake and may have parametrised cumulants.
inline constexpr int eddy_levels = 3;
/// A surface keeps this many of the coarser level's cells from an interface, on either side.
inline constexpr int interface_margin = 3;

/// A moving body keeps this many cells from a side.
inline constexpr double side_margin = 2;
/// In one step, set_body may move a body this many cells. No surface may be faster than max_speed.
inline constexpr double max_move = 0.5;
/// In cells. Down to this size, every cell that a circle uncovers has a neighbour to refill it
/// from.
inline constexpr double min_moving_size = 8;

}  // namespace wakeline::lattice::limits
