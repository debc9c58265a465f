#pragma once

#include "wakeline/schema/limits.hpp"

/// What a water case may ask for. The reference page quotes these.
namespace wakeline::cases {

/// Of a recording of events.
inline constexpr std::size_t max_recording_bytes = 256 * mebibyte;
inline constexpr std::size_t max_image_bytes = 64 * mebibyte;

/// A feed is one profile of one tracker, and the sessions are those of one feed.
inline constexpr std::size_t max_tuio_feeds = 48, max_tuio_sessions = 256;
/// Among events, far from the ids that a program would choose.
inline constexpr double first_tuio_id = 1e12;
/// Of dropped messages.
inline constexpr std::size_t max_named_addresses = 16, max_named_address_bytes = 64;

}  // namespace wakeline::cases
