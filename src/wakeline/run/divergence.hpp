#pragma once

#include <cstdint>
#include <string>

#include "wakeline/lattice/model.hpp"

namespace wakeline {

/// The message for a run that the health guard stopped at `cell`: time, place, likely cause,
/// remedy.
std::string explain_divergence(const lattice::Model& model, std::int64_t step, Cell2 cell,
                               double mean_density);

}  // namespace wakeline
