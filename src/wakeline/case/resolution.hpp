#pragma once

#include <string>
#include <vector>

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::cases {

/// The grid that [domain] asks for. It may be unusable until check_resolution() has passed it.
Grid2 read_grid(const Node& domain);
void warn_of_rounding(Vec2 size, const Grid2& grid, std::vector<std::string>& warnings);

/// Throws InputError, with a spacing or lattice speed that would do, unless the grid fits in
/// `memory` bytes, resolves the domain and the bodies, and gives a relaxation time in range.
void check_resolution(const Node& root, const lattice::Model& model, double memory,
                      std::vector<std::string>& warnings);

}  // namespace wakeline::cases
