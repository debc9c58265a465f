#pragma once

#include <vector>

#include "wakeline/exec/ranks.hpp"
#include "wakeline/lattice/setup/probe_site.hpp"

namespace wakeline::lattice {

/// The share of cell `index` along `axis` that `region` or its periodic images cover.
double covered_share(const Model& model, const Box3& region, int axis, int index);

struct SensorSite {
  /// Its fluid cells in the owned rows, but for those that a finer patch covers. Over all ranks,
  /// their weights add up to one.
  std::vector<ProbeSite::Share> shares;
  double cells = 0;  ///< on all ranks
};

/// Every rank must call it.
SensorSite locate_sensor(const Model& model, const SolidMask& solid, Rows owned,
                         const Sensor& sensor, const exec::Ranks& ranks);

/// In metres, of the `shares` of all ranks. Every rank must call it.
Vec3 centroid_of(std::span<const ProbeSite::Share> shares, const Grid3& grid,
                 const exec::Ranks& ranks);

}  // namespace wakeline::lattice
