#pragma once

#include <span>
#include <string>
#include <vector>

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

/// The patches of a lattice case. Mistakes throw InputError.
namespace wakeline::cases {

/// A box around all that a body can sweep, as far as its motion has been read.
Box3 sweep_of(const lattice::Body& body);

/// The patches that cover `wanted`, each widened until no body is near its interfaces.
std::vector<Patch> nests_around(const lattice::Model& model, std::span<const Refinement> wanted);

/// Gives the model the patches that [refine] asks for, and its bodies their places among them. It
/// must be called again once the motions are read.
void read_refinement(const Node& root, lattice::Model& model);

}  // namespace wakeline::cases
