#pragma once

#include <string>

#include "wakeline/lattice/hierarchy.hpp"

// The messages for a solver that a moving body has halted.
namespace wakeline {

/// For a body whose next step would leave its range.
InputError explain_limit(const lattice::Hierarchy& solver, const lattice::Halt& halt);

/// For a step that a body was too fast for, or that left a cell with nothing to refill it from.
std::string explain_broken_step(const lattice::Hierarchy& solver, const lattice::Halt& halt);

}  // namespace wakeline
