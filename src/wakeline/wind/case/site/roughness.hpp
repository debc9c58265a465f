#pragma once

#include "wakeline/wind/case/site/site.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::cases {

/// The key of [terrain] that gives one, if any does.
const Node* own_roughness(const Node& root);

/// Gives each patch's columns the roughness of [terrain], if it has one, and the ground's wall
/// their geometric mean. The model must have its mesh and its sides. Throws InputError.
void read_roughness(const Node& root, const Site& site, wind::Model& model);

}  // namespace wakeline::cases
