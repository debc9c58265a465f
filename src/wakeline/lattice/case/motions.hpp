#pragma once

#include <optional>

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/case/speeds.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/node.hpp"

/// How bodies move. `table` is the [body.NAME] of `body`. Both throw InputError.
namespace wakeline::cases {

/// Nothing for a body that stays in its place, or else a motion that has only its pivot and bulk.
std::optional<lattice::Motion> declared_motion(const Node& table, const lattice::Body& body);

/// A point that a [body.NAME.motion] gives. With two numbers, it is level with the body's centre.
std::optional<Vec3> point_of(const Node& motion, std::string_view key, const lattice::Body& body);

/// Completes the motions of a case that has its scales and timing, and gives it their figures.
void read_motions(Node& tables, InputReader& inputs, Case& result, DrivenSpeeds& speeds);

/// The `motion` of a moving body or, if it has none, its `angular_velocity`.
const Node& mover_of(const Node& table);

}  // namespace wakeline::cases
