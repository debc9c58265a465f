// The manual's page on water cases.
#include <fmt/format.h>

#include "wakeline/io/image_file.hpp"
#include "wakeline/water/case/limits.hpp"
#include "wakeline/water/case/water_case.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline::cases {
namespace {

constexpr std::string_view page_on_water = R"(# Water case reference

{}
The keys of `solver = "water"`. The [general rules](case-reference.md) for cases and `--set` apply, and
[the guide](water.md) explains the passes and the events.
)";

std::string page_on_water_limits() {
  namespace limits = water::limits;
  return fmt::format(
      R"(
## Limits

| What | Limit |
| --- | --- |
| Cells along an axis | from {} to {}, each from {} to {} m across |
| The carrier | {} cells a step |
| Ripples | {} substeps in a step; {} sources at once, the oldest giving way |
| Rowers | {} |
| Events | {} a simulated second, in bursts of up to {}; more are dropped |
| Pointers, oars and pens | {} at once; the events of others are dropped |
| Blobs | {} at once, likewise |
| A mask | {} pixels along a side |
| TUIO | {} profiles over all trackers, each with {} ids |
| Dropped messages | the first {} addresses are named, by their first {} bytes |
| Power | more than {} counts as that |
| Drawing | {} strokes a step; up to {} wait their turn |
| A recording | {} MiB, with up to {} rows that cannot be read |
| An image | {} MiB, and {} pixels along a side |
)",
      limits::min_cells, limits::max_cells, limits::min_spacing, limits::max_spacing,
      limits::max_carrier, limits::max_ripple_substeps, limits::max_ripples, limits::max_rowers,
      limits::events_a_second, limits::event_burst, limits::max_pointers, limits::max_blobs,
      limits::max_mask_side, max_tuio_feeds, max_tuio_sessions, max_named_addresses,
      max_named_address_bytes, limits::max_power, limits::strokes_a_step, limits::event_burst,
      max_recording_bytes / mebibyte, max_dropped_rows, max_image_bytes / mebibyte, max_image_side);
}

}  // namespace

std::string water_reference(const Schema& schema) {
  return reference_page(schema, page_on_water) + page_on_water_limits();
}

}  // namespace wakeline::cases
