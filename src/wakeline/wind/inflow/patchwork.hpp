#pragma once

#include <cstdint>

#include "wakeline/wind/inflow/gust_record.hpp"

namespace wakeline::wind {

/// Gusts of any width and duration that never repeat, sewn from pieces of one record. Each piece
/// comes from a random time and place in it. Neighbours overlap with weights whose squares add up
/// to one, which keeps every variance and stress.
class Patchwork {
 public:
  /// `record` must outlive it, have no mean, and be periodic across. So is the result, over
  /// `columns`.
  Patchwork(const GustRecord& record, int columns, std::int64_t seed);

  /// On the record's levels, by column and then level. `time` is in its planes, from 0 on.
  std::vector<double> plane(double time, int component) const;

 private:
  const GustRecord& record_;
  int columns_;
  std::int64_t seed_;
  int seam_columns_, strips_;
  int seam_planes_, piece_planes_;
};

}  // namespace wakeline::wind
