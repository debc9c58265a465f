#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Throws InputError if a moving body starts too near to anything, or if its path is seen to take
/// it there within `duration` seconds. The run itself watches every step.
void check_clearance(const Node& root, const lattice::Model& model, double duration);

}  // namespace wakeline::cases
