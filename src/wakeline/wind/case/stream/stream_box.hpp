#pragma once

#include "wakeline/wind/case/turbines/survey.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

namespace wakeline::cases {

/// Writes the [domain] and the [refine] boxes of a stream around its `rotors`, of which there is at
/// least one, and around the case's probes and lines.
void lay_out_box(Node& root, std::span<const RotorPlace> rotors, const Site& site,
                 wind::Stream::Gusts gusts);

}  // namespace wakeline::cases
