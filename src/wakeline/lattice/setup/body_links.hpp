#pragma once

#include <vector>

#include "wakeline/lattice/kernels/bodies.hpp"
#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// The links that bodies cut in a slab's rows, each row's from left to right. With interpolated
/// walls these include links between two fluid cells, across a part that is thinner than a cell.
std::vector<BodyLink> find_body_links(const Model& model, const Obstacles& obstacles,
                                      const SolidMask& solid, const Slab& slab);

/// A bound on the distance from a body's centre to its surface, in cells. Torque is tallied over
/// it, to stay in the range of a fixed-point sum.
double reach(const Model& model, const Body& body);

/// The velocity of a body's surface at `arm` cells from its centre, in lattice units.
inline Vec2 surface_velocity(const Model& model, const Body& body, Vec2 arm) {
  return body.angular_velocity({}, 0) * model.units().time * perpendicular(arm) + Vec2{};  // no -0
}

}  // namespace wakeline::lattice
