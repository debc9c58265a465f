#pragma once

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// The longest standing wave along `axis`, or 0 if sound leaves.
double longest_wave(const lattice::Model& model, int axis);

/// The highest frequency at which a moving body shakes the fluid along each axis.
Vec3 shaking(const lattice::Body& body, const DofVector& frequency, double spacing);

/// Warns of each body that oscillates fast enough to excite the sound that its box reflects.
/// `tables` are the bodies', whose motions `result` has.
void warn_of_resonance(const Node& tables, Case& result);

/// A warning, if a wake's `frequency` in Hz is near the lowest acoustic mode across the stream.
std::optional<std::string> resonance_of_wake(const lattice::Model& model, const std::string& body,
                                             double frequency);

}  // namespace wakeline::cases
