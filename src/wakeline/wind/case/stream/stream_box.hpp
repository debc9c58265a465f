#pragma once

#include <functional>

#include "wakeline/wind/case/turbines/survey.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

namespace wakeline::cases {

/// Writes the [domain] and the [refine] boxes of a stream around its `rotors`, of which there is at
/// least one, and around the case's probes and lines.
void lay_out_box(Node& root, std::span<const RotorPlace> rotors, const Site& site,
                 wind::Stream::Gusts gusts);

/// Of the sides of a stream's domain, whose ground is blended into one level so that the wind comes
/// in over a plain and can wrap around: how much of the terrain is left at a point.
double terrain_share(const wind::Mesh& mesh, Vec2 point);

}  // namespace wakeline::cases
