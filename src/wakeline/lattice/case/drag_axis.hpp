#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Sets the directions of drag and lift: those that [reference] gives, or else the defaults, which
/// it records there. They do not depend on the run's length. Throws InputError.
void read_load_axes(Node& root, lattice::Model& model);

}  // namespace wakeline::cases
