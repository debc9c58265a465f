#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Warns of each body that oscillates fast enough to excite the sound that its box reflects.
/// `tables` are the bodies', whose motions `result` has.
void warn_of_resonance(const Node& tables, Case& result);

/// A warning, if a wake's `frequency` in Hz is near the lowest acoustic mode across the stream.
std::optional<std::string> resonance_of_wake(const lattice::Model& model, const std::string& body,
                                             double frequency);

}  // namespace wakeline::cases
