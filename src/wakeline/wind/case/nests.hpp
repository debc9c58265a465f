#pragma once

#include "wakeline/schema/node.hpp"
#include "wakeline/wind/model.hpp"

// The [refine] boxes of a wind case. All throw InputError.
namespace wakeline::cases {

/// Whether so many cells along an axis make the pressure's transforms fast.
bool has_small_factors(int count);

/// The deepest that the case asks for.
int finest_level_in(const Node& root);
/// Lays the nests on the model's refined meshes, over flat ground, and sets its anchor level.
void read_nests(Node& root, double memory, wind::Model& model);
/// Whether a box of the anchor level could hold all of a region.
bool can_be_nested(const Node& root, const wind::Model& model, const Box3& reach);

}  // namespace wakeline::cases
