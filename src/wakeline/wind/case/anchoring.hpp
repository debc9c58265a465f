#pragma once

#include "wakeline/wind/case/turbines/rotors.hpp"

namespace wakeline::cases {

/// The `center` and `size` of a box that holds a turbine's reach.
std::string room_in_words(const Box3& reach, const wind::Model& model);

/// Each turbine and its kernels must lie on the anchor level alone. Throws InputError, with a box
/// that would work.
void check_anchoring(const Node& root, const wind::Model& model, const std::vector<Origin>& origins,
                     std::vector<std::string>& warnings);

}  // namespace wakeline::cases
