#pragma once

namespace wakeline::water::limits {

inline constexpr int min_cells = 8, max_cells = 16384;  ///< along an axis
inline constexpr double min_spacing = 1e-4, max_spacing = 10;
inline constexpr int max_ripple_substeps = 64;
inline constexpr int max_carrier = 64;  ///< cells a step
inline constexpr int max_rowers = 16;

inline constexpr int events_a_second = 12'000, event_burst = 1024;
inline constexpr double max_id = 1e15;
inline constexpr int max_pointers = 64, max_blobs = 64, max_ripples = 64;
inline constexpr int max_mask_side = 8192;        ///< in pixels
inline constexpr int max_mask_cells = 240 * 135;  ///< of its grid, but for rounding
inline constexpr int strokes_a_step = 16;         ///< of drawing; more wait their turn
inline constexpr double max_blob_side = 1e6;      ///< in metres; more counts as this
inline constexpr double max_power = 4;            ///< more counts as this

/// The projection stops at this share of the rms divergence, or after so many iterations.
inline constexpr double divergence_left = 0.01;
inline constexpr int max_iterations = 200;

}  // namespace wakeline::water::limits
