#pragma once

#include <cstddef>

/// What a page may ask of the studio. docs/studio.md quotes these.
namespace wakeline::studio::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

inline constexpr int pages = 16;
inline constexpr std::size_t message_bytes = 8 * mebibyte;
/// Ten million triangles, as binary STL.
inline constexpr std::size_t upload_bytes = 512 * mebibyte;
inline constexpr double messages_a_second = 2000;
/// Of all that has come in and waits for the solver, and of what one page has yet to read.
inline constexpr std::size_t inbox_bytes = 32 * mebibyte, backlog_bytes = 64 * mebibyte;

inline constexpr std::size_t changes = 5000;  ///< in one edit
inline constexpr std::size_t undo_steps = 200, undo_bytes = 64 * mebibyte;
inline constexpr std::size_t sweep_runs = 200;
inline constexpr int listed_entries = 10'000, listed_depth = 3;

inline constexpr int frame_samples = 300'000;
inline constexpr int scene_samples = 2'000'000;
inline constexpr std::size_t outline_points = 100'000;
inline constexpr std::size_t charted_rows = 4096, charted_quantities = 128;

}  // namespace wakeline::studio::limits
