#pragma once

#include <optional>
#include <vector>

#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// How a probe reads the flow: linearly along each axis in open fluid, and near a surface or a side
/// by a quadratic fit to the fluid cells that can be seen from it.
struct ProbeSite {
  static constexpr int fit_radius = 3;  ///< in cells; no share lies farther away

  /// A cell, and its weight in the reading.
  struct Share {
    Cell3 cell;
    double weight;
  };

  struct Surface {
    int body;
    Vec3 arm;  ///< from its centre, in cells
  };

  std::vector<Share> shares;
  std::optional<Surface> surface;  ///< of the fixed body that it lies on
  std::optional<Side> wall;        ///< the no-slip side that it lies on
  /// The body that leaves it no fluid to read.
  std::optional<int> buried_in;
  /// If a moving body can come near, each share is summed apart, from this
  /// AccumulatorLayout::share on.
  std::optional<int> first_share;
};

/// Whether a surface lies between a cell's centre and a point. One that the point lies on does not.
bool is_hidden(std::span<const Obstacle> obstacles, const Vec3& center, const Vec3& point);

/// The nearest point of a surface, if that is within limits::probe_tolerance; else `point` itself.
Vec3 snapped(std::span<const Obstacle> obstacles, const Vec3& point);

ProbeSite locate_probe(const Model& model, const Obstacles& obstacles, const Probe& probe);

}  // namespace wakeline::lattice
