#pragma once

#include <vector>

#include "wakeline/exec/ranks.hpp"
#include "wakeline/lattice/setup/probe_site.hpp"

namespace wakeline::lattice {

/// The share of cell `index` along `axis` that `region` or its periodic images cover.
double covered_share(const Grid3& grid, const Box3& region, int axis, int index);

/// The fluid cells of the `owned` rows that a sensor covers. Over all ranks, their weights add up
/// to one. Every rank must call it.
std::vector<ProbeSite::Share> locate_sensor(const Grid3& grid, const SolidMask& solid, Rows owned,
                                            const Sensor& sensor, const exec::Ranks& ranks);

/// In metres, of the `shares` of all ranks. Every rank must call it.
Vec3 centroid_of(std::span<const ProbeSite::Share> shares, const Grid3& grid,
                 const exec::Ranks& ranks);

}  // namespace wakeline::lattice
