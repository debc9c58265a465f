#pragma once

#include <functional>

#include "wakeline/grid/flow_row.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice {

/// Turns rows of populations into rows of SI fields, from the bottom up, holding three at a time.
/// Vorticity is by centred differences, with a neighbour outside the domain replaced by the cell
/// itself and one in a body at rest: beside a surface it is good for pictures, not for wall shear.
void scan_flow(const Model& model, const Plan& plan,
               const std::function<void(int y, Backend::Row&)>& read,
               const std::function<void(const FlowRow&)>& take);

}  // namespace wakeline::lattice
