#pragma once

#include <cmath>

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/step_data.hpp"

namespace wakeline::lattice {

/// One cell's weight in a probe's or a sensor's reading.
struct ProbeWeight {
  Cell3 at;
  int accumulator;  ///< where its PointSums start
  double weight;
  Vector<double> acceleration;
};

template <class Cells>
WAKELINE_INLINE void measure(const Cells& cells, const ProbeWeight& probe, const StepData& step) {
  exec::Fixed* sums = step.accumulators + probe.accumulator;
  if (cells.solid(probe.at) == CellKind::solid)
    return exec::reduce_into(sums[PointSums::covered], probe.weight);
  const Flow<double> flow =
      flow_after_collision(outgoing_populations(cells, probe.at), probe.acceleration);
  exec::reduce_into(sums[PointSums::ux], probe.weight * flow.velocity.x);
  exec::reduce_into(sums[PointSums::uy], probe.weight * flow.velocity.y);
  if constexpr (Cells::Stencil::dimensions == 3)
    exec::reduce_into(sums[PointSums::uz], probe.weight * flow.velocity.z);
  exec::reduce_into(sums[PointSums::excess_density], probe.weight * flow.excess_density);
}

/// A solid cell is sampled as having no density.
inline constexpr double excess_density_of_solids = -1;

template <class Cells>
WAKELINE_INLINE Flow<double> sampled_flow(const Cells& cells, const Cell3& cell,
                                          const Vector<double>& acceleration) {
  if (cells.solid(cell) == CellKind::solid) return {excess_density_of_solids, {}};
  return flow_after_collision(outgoing_populations(cells, cell), acceleration);
}

}  // namespace wakeline::lattice
