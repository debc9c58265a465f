#pragma once

#include "wakeline/wind/case/rotors.hpp"

// The [refine] boxes of a wind case. All throw InputError.
namespace wakeline::cases {

/// The deepest that the case asks for.
int finest_level_in(const Node& root);
/// Lays the nests on the model's refined meshes, over flat ground, and sets its anchor level.
void read_nests(Node& root, double memory, wind::Model& model);
/// Each turbine and its kernels must lie on the anchor level alone.
void check_anchoring(const Node& root, const wind::Model& model, const std::vector<Origin>& origins,
                     std::vector<std::string>& warnings);

}  // namespace wakeline::cases
