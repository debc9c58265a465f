#pragma once

#include <string>

#include "wakeline/lattice/solver.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

/// The message for a run that the health guard stopped at `cell`.
std::string explain_divergence(const lattice::Solver& solver, const Cell3& cell,
                               double mean_density);

}  // namespace wakeline
