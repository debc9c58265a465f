#pragma once

#include <string>
#include <string_view>

#include "wakeline/lattice/solver.hpp"

namespace wakeline {

struct Diagnosis {
  std::string cause, remedy;
};

/// What every diverged run reports: the time, the `event`, its likely cause and a remedy.
std::string divergence_message(const lattice::Solver& solver, std::string_view event,
                               const Diagnosis& diagnosis);

/// That message for a run that the health guard stopped at `cell`.
std::string explain_divergence(const lattice::Solver& solver, Cell2 cell, double mean_density);

}  // namespace wakeline
