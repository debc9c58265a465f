#include "wakeline/lattice/engine/lattice_views.hpp"

namespace wakeline {
namespace {

std::optional<Snapshot> snapshot_of(const lattice::Solver& solver, const Cut& cut) {
  const Grid3& grid = solver.model().grid;
  std::optional<Snapshot> flow;
  if (solver.execution().ranks.is_root()) flow.emplace(in_plane(grid, cut.normal));
  const Block layer = all_cells(grid).layer(cut.normal, layer_of(grid, cut));
  solver.scan(layer, cut.upward(),
              [&](const Block& line, std::span<const lattice::CellFlow> cells) {
                FlowRow row{.y = line.low[cut.upward()]};
                for (const lattice::CellFlow& cell : cells) {
                  row.ux.push_back(cell.velocity[cut.across()]);
                  row.uy.push_back(cell.velocity[cut.upward()]);
                  row.pressure.push_back(cell.pressure);
                  row.vorticity.push_back((cut.normal == 1 ? -1 : 1) * cell.vorticity[cut.normal]);
                  row.solid.push_back(cell.is_solid ? 1 : 0);
                }
                flow->add(row);
              });
  return flow;
}

}  // namespace

std::vector<PictureView> lattice_views(const lattice::Solver& solver) {
  const lattice::Model& model = solver.model();
  const Cut cut{2, model.grid.bounds().center().z()};
  PictureView view{
      .snapshot = [&solver, cut](bool /*is_mean*/) { return snapshot_of(solver, cut); }};
  for (std::size_t body = 0; const Solid& shape : solver.shapes()) {
    if (shape.is_endless()) view.bodies.push_back({shape.section(), model.bodies[body].hollow});
    ++body;
  }
  return {view};
}

}  // namespace wakeline
