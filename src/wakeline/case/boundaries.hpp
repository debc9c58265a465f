#pragma once

#include <array>

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::cases {

/// Within [boundary]; null for a periodic side. Throws InputError unless just the others have one.
const Node* table_of_side(const Node& table, Side side, bool is_periodic);

/// The sides that the [boundary] table gives, by Side::number(). Throws InputError.
std::array<lattice::Boundary, 4> read_boundaries(const Node& table, const Grid2& grid);

/// The `speed` or `velocity` that drives a [boundary.SIDE] table, if it has one.
const Node* drive_of(const Node& side);

}  // namespace wakeline::cases
