#include "wakeline/lattice/setup/plan.hpp"

#include "wakeline/lattice/setup/body_links.hpp"
#include "wakeline/lattice/setup/edge_links.hpp"

namespace wakeline::lattice {
namespace {

RelaxationTimes relaxation_times(const Model& model) {
  // This value puts a bounce-back wall exactly halfway in channel flow, at any viscosity.
  constexpr double magic = 3.0 / 16;
  const double even = model.relaxation_time();
  return {even, model.collision == Collision::bgk ? even : 0.5 + magic / (even - 0.5)};
}

}  // namespace

Plan::Plan(const Model& model)
    : grid(model.grid),
      relaxation(relaxation_times(model)),
      change_metrics(model.change_metrics),
      tallies{int(model.bodies.size()), int(model.probes.size())},
      edges(describe_edges(model)),
      perimeter(Perimeter(grid).size()),
      accelerations(model) {
  const int rows = grid.cells[1];
  const Obstacles obstacles(model);
  solid = SolidMask(grid, obstacles);
  body_links = {find_body_links(model, obstacles, solid), rows};
  edge_links = {find_edge_links(model, solid), rows};

  std::vector<EdgeCell> cells = find_edge_cells(model, solid);
  edge_cells = {cells, rows};
  std::erase_if(cells, [&](const EdgeCell& cell) { return !model.boundaries[cell.side].zou_he; });
  zou_he_cells = {cells, rows};

  std::vector<Tap> all_taps;
  for (int probe = 0; probe < tallies.probes; ++probe) {
    probes.push_back(locate_probe(model, obstacles, solid, model.probes[probe]));
    for (const auto& [cell, weight] : probes.back().shares) {
      all_taps.push_back({cell[0], cell[1], tallies.probe(probe), weight, accelerations(cell)});
    }
  }
  taps = {all_taps, rows};
}

}  // namespace wakeline::lattice
