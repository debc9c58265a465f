#pragma once

#include <string>
#include <vector>

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Whether a [body.NAME.motion] has a freedom on a spring, or free.
bool is_left_to_the_flow(const Node& motion, const lattice::Body& body, int freedom);

/// Gives the motion of `body`, whose [body.NAME] is `table`, its mass, its stiffnesses and their
/// range, and `figures` their frequencies and the speed of their release. Throws InputError.
void read_springs(const Node& table, const lattice::Model& model, lattice::Body& body,
                  MotionFigures& figures, std::vector<std::string>& warnings);

/// Throws InputError if a spring is too stiff for the time step.
void check_periods(const Node& table, const lattice::Model& model, const lattice::Body& body,
                   const MotionFigures& figures);

/// What `max_offset` allows a freedom, in metres or radians, if it names it.
std::optional<double> max_offset_of(const Node& motion, int freedom);

}  // namespace wakeline::cases
