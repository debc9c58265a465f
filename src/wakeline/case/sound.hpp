#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Warns of each body that oscillates fast enough to excite the sound that its box reflects.
/// `tables` are the bodies', whose motions `result` has.
void warn_of_resonance(const Node& tables, Case& result);

}  // namespace wakeline::cases
