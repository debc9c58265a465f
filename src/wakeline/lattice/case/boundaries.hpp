#pragma once

#include <array>

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// The sides that the [boundary] table gives, by Side::number(). Throws InputError.
std::array<lattice::Boundary, 6> read_boundaries(const Node& table, const Grid3& grid);

}  // namespace wakeline::cases
