#pragma once

#include "wakeline/io/stored_state.hpp"
#include "wakeline/lattice/model.hpp"

// In memory every vector is in space. The checkpoint of a plane flow has only the components that
// such a flow has, and these calls convert between the two.
namespace wakeline {

NamedValues as_stored(NamedValues values, const lattice::Model& model);
/// Throws Error if they have another shape.
NamedValues as_in_memory(NamedValues stored, const lattice::Model& model);

}  // namespace wakeline
