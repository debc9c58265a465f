#pragma once

#include <string>
#include <vector>

#include "wakeline/case/faults.hpp"
#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::cases {

/// The grid that [domain] asks for. It may be unusable until check_resolution() has passed it.
Grid2 read_grid(const Node& domain);
void warn_of_rounding(Vec2 size, const Grid2& grid, std::vector<std::string>& warnings);

/// Whether the grid resolves the domain and fits in `memory` bytes. If not, or if a body is too
/// small for it, the fault names a spacing that would do.
bool check_resolution(const Node& root, const lattice::Model& model, double memory,
                      std::vector<std::string>& warnings, Faults& faults);
/// Throws InputError unless the relaxation time is in the collision's range.
void check_relaxation_time(const Node& root, const lattice::Model& model, double memory);
/// Throws InputError if only central moments would be stable and the boundary layer is not
/// resolved. They would run, and give loads that mean nothing.
void refuse_if_hopeless(const Node& root, const lattice::Model& model, double memory);

}  // namespace wakeline::cases
