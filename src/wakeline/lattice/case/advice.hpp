#pragma once

#include "wakeline/lattice/model.hpp"

// Warnings of a lattice case that can run, but whose loads will be off.
namespace wakeline::cases {

void warn_of_fast_cells(const lattice::Model& model, std::vector<std::string>& warnings);
void warn_of_thin_boundary_layer(const lattice::Model& model, std::vector<std::string>& warnings);
/// Of the coarsest level, at which loads are recorded.
void warn_of_long_steps(const lattice::Model& model, std::vector<std::string>& warnings);
/// Not between two walls, which make a channel on purpose.
void warn_of_blockage(const lattice::Model& model, std::vector<std::string>& warnings);

}  // namespace wakeline::cases
