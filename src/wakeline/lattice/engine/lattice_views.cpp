#include "wakeline/lattice/engine/lattice_views.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/engine/sections.hpp"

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
                std::vector<double> normal_velocity;
                for (const lattice::CellFlow& cell : cells) {
                  row.ux.push_back(cell.velocity[cut.across()]);
                  row.uy.push_back(cell.velocity[cut.upward()]);
                  row.pressure.push_back(cell.pressure);
                  // Anticlockwise in the picture, which looks along +y but against x and z.
                  row.vorticity.push_back((cut.normal == 1 ? -1 : 1) * cell.vorticity[cut.normal]);
                  row.solid.push_back(cell.is_solid ? 1 : 0);
                  if (!solver.model().is_plane())
                    normal_velocity.push_back(cell.velocity[cut.normal]);
                }
                flow->add(row, normal_velocity);
              });
  return flow;
}

PictureView view_of(const lattice::Solver& solver, const Cut& cut) {
  return {.upward = "xyz"[cut.upward()],
          .snapshot = [&solver, cut](bool /*is_mean*/) { return snapshot_of(solver, cut); },
          .across = "xyz"[cut.across()]};
}

PictureView plane_view(const lattice::Solver& solver) {
  PictureView view = view_of(solver, {});
  for (std::size_t body = 0; const Solid& shape : solver.shapes())
    view.bodies.push_back({shape.section(), solver.model().bodies[body++].hollow});
  return view;
}

/// Both lie along the stream, and the main one along the lift too.
std::vector<PictureView> slice_views(const lattice::Solver& solver) {
  const lattice::Model& model = solver.model();
  const int main = nearest_axis(cross3(model.drag_direction, model.lift_direction));
  const int other = std::ranges::min(
      axes_across(main), {}, [&](int axis) { return std::abs(model.drag_direction[axis]); });
  std::vector<PictureView> views;
  for (const int normal : {main, other}) {
    const Cut cut = cut_through_bodies(model, normal);
    PictureView& view = views.emplace_back(view_of(solver, cut));
    view.suffix = normal == std::min(main, other) ? "_side" : "";
    view.caption = fmt::format("{} = {:.5g} m", "xyz"[normal], cut.position);
    view.is_main = normal == main;
    view.section = section_of_bodies(model, cut);
  }
  return views;
}

}  // namespace

std::vector<PictureView> lattice_views(const lattice::Solver& solver) {
  return solver.model().is_plane() ? std::vector{plane_view(solver)} : slice_views(solver);
}

}  // namespace wakeline
