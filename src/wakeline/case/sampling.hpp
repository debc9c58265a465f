#pragma once

#include <string>
#include <vector>

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::cases {

/// The times at which a formula is sampled: evenly spaced with both ends included, or one if it is
/// `steady`.
std::vector<double> instants(bool steady, double duration);

/// Samples the velocities of the sides and the initial flow, from time 0 to `duration`. Throws
/// InputError if one is not finite, a wall moves across itself, or the inflow has no way out. Warns
/// of speeds that are too compressible.
void check_velocities(const Node& root, const lattice::Model& model, double duration,
                      std::vector<std::string>& warnings);

/// The direction of the inlets' mean velocity, or +x if it is negligible.
Vec2 inflow_direction(const lattice::Model& model, double duration);

}  // namespace wakeline::cases
