#pragma once

#include "wakeline/schema/limits.hpp"

/// What a wind case may ask for. The reference page quotes these.
namespace wakeline::cases {

inline constexpr int max_turbines = 4096, max_wake_lines = 64;
inline constexpr std::size_t max_turbine_table_bytes = 4 * mebibyte;
inline constexpr std::size_t max_map_bytes = max_input_bytes;
inline constexpr int max_raster_values = 1 << 25;
/// The last two count what aliases and includes stand for.
inline constexpr std::size_t max_yaml_bytes = mebibyte, max_yaml_values = 250'000;
inline constexpr int max_yaml_nesting = 32;
/// In m/s, of the curves in YAML and WAsP files.
inline constexpr double max_curve_speed = 1000;
inline constexpr std::size_t max_deck_files = 1024, max_deck_bytes = 256 * mebibyte;
inline constexpr int max_nest_levels = 8;
/// In cells.
inline constexpr double max_kernel_width = 16;
inline constexpr int min_rotor_cells = 2, coarse_rotor_cells = 8;
inline constexpr double high_blockage = 0.02;
inline constexpr double steep_slope = 0.7, max_slope = 2, max_ground_share = 0.8;

}  // namespace wakeline::cases
