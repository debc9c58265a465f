#pragma once

#include "wakeline/io/stored_state.hpp"
#include "wakeline/lattice/solver.hpp"

// A patch's fields in a stored state. Every rank must save and load them.
namespace wakeline {

std::string dataset_of(lattice::RowField field, int patch);
FieldShape shape_of(lattice::RowField field, const Grid3& grid);

/// Only the root has a `writer`.
void save_field(const lattice::Solver& solver, int patch, lattice::RowField field,
                StateWriter* writer);
void load_field(const StateReader& checkpoint, int patch, lattice::RowField field,
                const lattice::Plan& plan, lattice::Subdomain& subdomain);

}  // namespace wakeline
