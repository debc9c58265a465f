#pragma once

#include <cstddef>
#include <cstdint>

/// What a case may ask for. The reference page quotes these.
namespace wakeline::cases {

inline constexpr int current_format = 1;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t max_case_bytes = 4 * mebibyte;
inline constexpr int max_nesting = 16;  ///< of brackets, and of the parts of a dotted key
/// Reading stops after this many.
inline constexpr std::size_t max_errors = 20;
inline constexpr int max_keys = 50'000;
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr int max_bodies = 1024, max_probes = 1024, max_forces = 64, max_tracers = 100'000;
inline constexpr int max_sensors = 256, max_jets_on_a_body = 64;

/// Over all bodies.
inline constexpr std::size_t max_total_vertices = 1'000'000;
/// Over all shape files, each counted once for every size at which it is used.
inline constexpr std::size_t max_total_shape_bytes = 64 * mebibyte;
/// Over all time tables, and the lines of each that are searched for its header.
inline constexpr std::size_t max_total_table_bytes = 128 * mebibyte;
inline constexpr int max_title_lines = 1000;
/// A path is sampled at every step of a run that has no more than this.
inline constexpr std::int64_t max_path_samples = 1 << 20;

inline constexpr int max_cells_along_axis = 1 << 24;
inline constexpr double max_steps = 1e12;
/// Within these, no product of a few quantities overflows or vanishes.
inline constexpr double min_positive = 1e-30, max_magnitude = 1e30;

/// A body's longest extent in cells: it is refused under the first and warned of under the second.
inline constexpr int min_body_cells = 3, coarse_body_cells = 10;
/// In lattice units; Mach 0.3.
inline constexpr double compressible_speed = 0.17;
/// The least width of a jet in cells, and the least natural period of a spring in steps.
inline constexpr int min_slot_cells = 2, min_period_steps = 50;
/// An oscillation above this share of the lowest acoustic frequency is warned of.
inline constexpr double resonant_share = 0.4;

inline constexpr int max_turbines = 4096, max_planes = 256, max_wake_lines = 64;
inline constexpr std::size_t max_turbine_table_bytes = 4 * mebibyte;
inline constexpr std::size_t max_height_file_bytes = 256 * mebibyte;
inline constexpr std::size_t max_deck_files = 1024, max_deck_bytes = 256 * mebibyte;
/// In cells.
inline constexpr double max_kernel_width = 16;
inline constexpr int min_rotor_cells = 2, coarse_rotor_cells = 8;
inline constexpr double high_blockage = 0.02;
/// Of the width. At this a cylinder has about a tenth more drag than in an open stream.
inline constexpr double high_lattice_blockage = 0.08;
inline constexpr double least_layer_cells = 1.5;
/// On a body's width across the stream. Above it a cylinder's wake is three-dimensional (Barkley &
/// Henderson 1996).
inline constexpr double max_plane_reynolds = 190;
inline constexpr double steep_slope = 0.7, max_slope = 2, max_ground_share = 0.8;

/// Of a recording of events.
inline constexpr std::size_t max_recording_bytes = 256 * mebibyte;
inline constexpr int max_dropped_rows = 100'000;

/// The relative error that is put down to rounding when a value is compared with a limit.
inline constexpr double rounding = 1e-9;

}  // namespace wakeline::cases
