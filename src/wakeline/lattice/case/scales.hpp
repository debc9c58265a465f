#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Sets the model's reference speed and length, density and viscosity, given its boundaries, and
/// records in `root` the defaults that it works out. Throws InputError where one is ambiguous.
void read_scales(Node& root, lattice::Model& model);

/// In space: likewise the reference area, given the drag's direction.
void read_reference_area(Node& root, lattice::Model& model);

/// Of its part that is in the domain.
double frontal_area(const lattice::Body& body, const lattice::Model& model);

/// The diameter or chord of a [body.NAME], if it has one.
const Node* length_of(const Node& body);

}  // namespace wakeline::cases
