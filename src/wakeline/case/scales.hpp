#pragma once

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::cases {

/// Sets the model's reference speed and length, density and viscosity, given its boundaries, and
/// records in `root` the defaults that it works out. Throws InputError where one is ambiguous.
void read_scales(Node& root, lattice::Model& model);

/// Of a case whose [reference] is complete.
double kinematic_viscosity(const Node& root);

/// The diameter or chord of a [body.NAME], if it has one.
const Node* length_of(const Node& body);

/// Whichever of the three ways to give the viscosity [fluid] uses.
const Node& viscosity_of(const Node& fluid);

}  // namespace wakeline::cases
