#pragma once

#include <array>
#include <span>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline::lattice {

/// The powers of three coordinates.
using Monomial = std::array<int, 3>;

/// Weights that give the value at the origin of a least-squares polynomial through values at
/// `offsets`, each with its `emphasis`. The `terms` start with the constant, and are left out where
/// the points cannot support them.
std::vector<double> fit_weights(std::span<const Vec3> offsets, std::span<const double> emphasis,
                                std::span<const Monomial> terms);

}  // namespace wakeline::lattice
