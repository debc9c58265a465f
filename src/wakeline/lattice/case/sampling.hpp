#pragma once

#include <string>
#include <vector>

#include "wakeline/lattice/case/speeds.hpp"
#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// The times at which a formula is sampled: evenly spaced with both ends included, or one if it is
/// `steady`.
std::vector<double> instants(bool steady, double duration);

/// Samples the sides, the forces and the initial flow, from time 0 to `duration`, and adds their
/// top speeds. Throws InputError if one is not finite, a wall moves across itself, or the inflow
/// has no way out.
void check_velocities(const Node& root, const lattice::Model& model, double duration,
                      DrivenSpeeds& speeds);

/// The highest mean speed across any inlet.
double fastest_inflow(const lattice::Model& model, double duration);

/// Of a side's velocity over its area, before its ramp.
Vec3 velocity_integral(const lattice::Model& model, Side side, double time);

}  // namespace wakeline::cases
