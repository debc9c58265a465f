#pragma once

#include <vector>

#include "wakeline/grid/row_lists.hpp"
#include "wakeline/lattice/kernels/bodies.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/edges.hpp"
#include "wakeline/lattice/kernels/taps.hpp"
#include "wakeline/lattice/setup/accelerations.hpp"
#include "wakeline/lattice/setup/probe_site.hpp"
#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::lattice {

/// A model laid on its lattice: the lists that a back end works through at every step.
struct Plan {
  explicit Plan(const Model& model);

  Grid2 grid;
  RelaxationTimes relaxation;
  bool change_metrics;
  TallyLayout tallies;
  Edges edges;
  int perimeter;  ///< cells along the sides
  Accelerations accelerations;
  SolidMask solid;
  std::vector<ProbeSite> probes;

  RowLists<EdgeCell> edge_cells, zou_he_cells;
  RowLists<EdgeLink> edge_links;
  RowLists<BodyLink> body_links;
  RowLists<Tap> taps;
};

}  // namespace wakeline::lattice
