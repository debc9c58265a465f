#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Sets the model's reference speed and length, density and viscosity, given its boundaries, and
/// records in `root` the defaults that it works out. Throws InputError where one is ambiguous.
void read_scales(Node& root, lattice::Model& model);

/// In space: likewise the reference area, given the drag's direction.
void read_reference_area(Node& root, lattice::Model& model);

/// These are of a body's part that is in the domain. A solid's width is its largest shadow over its
/// length, scaled to give a sphere's diameter: what the grid must resolve of a rod or a blade.
double frontal_area(const lattice::Body& body, const lattice::Model& model);
double length_in_domain(const lattice::Body& body, const lattice::Model& model);
double width_in_domain(const lattice::Body& body, const lattice::Model& model);

/// The diameter or chord of a [body.NAME], if it has one.
const Node* length_of(const Node& body);

}  // namespace wakeline::cases
