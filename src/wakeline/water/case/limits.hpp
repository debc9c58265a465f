#pragma once

#include "wakeline/schema/limits.hpp"

/// What a water case may ask for. The reference page quotes these.
namespace wakeline::cases {

/// Of a recording of events.
inline constexpr std::size_t max_recording_bytes = 256 * mebibyte;
inline constexpr std::size_t max_image_bytes = 64 * mebibyte;

}  // namespace wakeline::cases
