#pragma once

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/step.hpp"

namespace wakeline::lattice {

/// One cell's share of a probe's or a sensor's reading.
struct Tap {
  int x, y;
  int tally;
  double weight;
  Vector<double> acceleration;
};

template <class Cells>
WAKELINE_INLINE void measure(const Cells& cells, const Tap& tap, bool covered, const Step& step) {
  if (covered) return exec::accumulate(step.tallies[tap.tally + 3], tap.weight);
  const Flow<double> flow =
      flow_after_collision(outgoing_populations(cells, tap.x, tap.y), tap.acceleration);
  exec::accumulate(step.tallies[tap.tally], tap.weight * flow.velocity.x);
  exec::accumulate(step.tallies[tap.tally + 1], tap.weight * flow.velocity.y);
  exec::accumulate(step.tallies[tap.tally + 2], tap.weight * flow.excess_density);
}

}  // namespace wakeline::lattice
