#pragma once

#include "wakeline/wind/case/site/site.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::cases {

/// Gives each patch's columns the roughness of [terrain], if it has one, and the ground's wall
/// their geometric mean. The model must have its mesh and its sides. Throws InputError.
void read_roughness(const Node& root, const Site& site, wind::Model& model);

}  // namespace wakeline::cases
