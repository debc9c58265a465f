#pragma once

#include <cstddef>
#include <cstdint>

/// What a case may ask for. The reference page quotes these.
namespace wakeline::cases {

inline constexpr int current_format = 1;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;
inline constexpr std::size_t max_case_bytes = 4 * mebibyte;
inline constexpr std::size_t max_input_bytes = 256 * mebibyte;  ///< of any file that a case names
inline constexpr int max_nesting = 16;  ///< of brackets, and of the parts of a dotted key
/// Reading stops after this many.
inline constexpr std::size_t max_errors = 20;
inline constexpr int max_keys = 50'000;
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr int max_bodies = 1024, max_probes = 1024, max_forces = 64, max_tracers = 100'000;
inline constexpr int max_sensors = 256, max_jets_on_a_body = 64;
inline constexpr int max_refinements = 256, max_levels = 20;

/// Over all bodies.
inline constexpr std::size_t max_total_vertices = 1'000'000;
/// Over all shape files, each counted once for every size at which it is used.
inline constexpr std::size_t max_total_shape_bytes = 64 * mebibyte;
/// Over all time tables, and the lines of each that are searched for its header.
inline constexpr std::size_t max_total_table_bytes = 128 * mebibyte;
inline constexpr int max_title_lines = 1000;
/// Of a table whose bad rows are skipped.
inline constexpr int max_dropped_rows = 100'000;

inline constexpr int max_cells_along_axis = 1 << 24;
inline constexpr double max_steps = 1e12;
/// Within these, no product of a few quantities overflows or vanishes.
inline constexpr double min_positive = 1e-30, max_magnitude = 1e30;

/// In cells. Places that are closer count as one.
inline constexpr double place_tolerance = 1e-6;
/// The relative error that is put down to rounding when a value is compared with a limit.
inline constexpr double rounding = 1e-9;

}  // namespace wakeline::cases
