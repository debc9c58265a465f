#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

/// The mass of a sprung or free body. `motion` is its [body.NAME.motion].
namespace wakeline::cases {

/// Gives the body's motion its mass, centre of mass and inertia. Throws InputError.
void read_inertia(const Node& motion, const lattice::Model& model, lattice::Body& body);

/// In unbounded inviscid fluid, of the ellipse or ellipsoid that is spread like the body.
DofVector added_mass_of(const lattice::Model& model, const lattice::Body& body);

/// About the highest speed, in m/s, to which gravity brings a free body; 0 for any other.
double falling_speed(const Node& motion, const lattice::Model& model, const lattice::Body& body);

}  // namespace wakeline::cases
