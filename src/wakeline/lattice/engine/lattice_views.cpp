#include "wakeline/lattice/engine/lattice_views.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/composite.hpp"
#include "wakeline/lattice/engine/sections.hpp"

namespace wakeline {
namespace {

/// One layer of cells over all that is to be shown, on the finest level that a picture can show.
Grid3 pictured_cells(const lattice::Model& model, const Cut& cut, const Framing& framing) {
  Grid3 layer = cells_of_scene(
      model,
      [&](const Grid3& grid) {
        const Grid2 plane = in_plane(grid, cut.normal);
        return std::ranges::max(plane.cells) > Snapshot::max_side ||
               plane.cell_count() > framing.samples;
      },
      framing.box);
  if (model.is_plane()) return layer;
  layer.cells[cut.normal] = 1;
  layer.origin[cut.normal] = cut.position - layer.spacing / 2;
  return layer;
}

std::optional<Snapshot> snapshot_of(const lattice::Hierarchy& solver, const Cut& cut,
                                    const Grid3& grid, lattice::FlowSource source) {
  Grid2 from_corner = in_plane(grid, cut.normal);
  from_corner.origin = {};
  std::optional<Snapshot> flow;
  if (solver.execution().ranks.is_root()) flow.emplace(from_corner);
  FlowRow row;
  std::vector<double> normal_velocity;
  scan(
      solver, grid, all_cells(grid), cut.upward(),
      [&](const Block& line, std::span<const lattice::CellFlow> cells) {
        row.y = line.low[cut.upward()];
        row.solid.clear();
        for (auto* values : {&row.ux, &row.uy, &row.pressure, &row.vorticity, &normal_velocity})
          values->clear();
        for (const lattice::CellFlow& cell : cells) {
          row.ux.push_back(cell.velocity[cut.across()]);
          row.uy.push_back(cell.velocity[cut.upward()]);
          row.pressure.push_back(cell.pressure);
          // Anticlockwise in the picture, which looks along +y but against x and z.
          row.vorticity.push_back((cut.normal == 1 ? -1 : 1) * cell.vorticity[cut.normal]);
          row.solid.push_back(cell.is_solid ? 1 : 0);
          if (!solver.model().is_plane()) normal_velocity.push_back(cell.velocity[cut.normal]);
        }
        flow->add(row, normal_velocity);
      },
      source);
  for (const Patch& nest : flow ? std::span(solver.model().nests) : std::span<const Patch>()) {
    const Grid2 plane = in_plane(nest.grid, cut.normal);
    if (plane.spacing >= grid.spacing && nest.grid.bounds().overlaps(grid.bounds()))
      flow->soften_sides(plane.bounds().shifted(-in_plane(grid, cut.normal).origin),
                         2 * plane.spacing);
  }
  return flow;
}

PictureView view_of(const lattice::Hierarchy& solver, const LatticeMeans& means, const Cut& cut,
                    const Framing& framing) {
  const Grid3 grid = pictured_cells(solver.model(), cut, framing);
  return {.upward = "xyz"[cut.upward()],
          .snapshot =
              [&solver, &means, cut, grid](bool is_mean) {
                const auto fields = is_mean ? means.fields() : std::nullopt;
                return snapshot_of(
                    solver, cut, grid,
                    fields ? lattice::FlowSource{fields->stored} : lattice::FlowSource{});
              },
          .across = "xyz"[cut.across()],
          .origin = in_plane(grid, cut.normal).origin};
}

PictureView plane_view(const lattice::Hierarchy& solver, const LatticeMeans& means,
                       const Framing& framing) {
  PictureView view = view_of(solver, means, {}, framing);
  for (std::size_t body = 0; const Solid& shape : solver.shapes())
    view.bodies.push_back(
        {shape.shifted(in_space(-view.origin)).section(), solver.model().bodies[body++].hollow});
  return view;
}

/// Both lie along the stream, and the main one along the lift too.
std::vector<PictureView> slice_views(const lattice::Hierarchy& solver, const LatticeMeans& means,
                                     const Framing& framing) {
  const lattice::Model& model = solver.model();
  const int main = nearest_axis(cross3(model.drag_direction, model.lift_direction));
  const int other = std::ranges::min(
      axes_across(main), {}, [&](int axis) { return std::abs(model.drag_direction[axis]); });
  std::vector<PictureView> views;
  for (const int normal : {main, other}) {
    const Cut cut = cut_through_bodies(model, normal).within(framing.box);
    PictureView& view = views.emplace_back(view_of(solver, means, cut, framing));
    view.suffix = normal == std::min(main, other) ? "_side" : "";
    view.caption = fmt::format("{} = {:.5g} m", "xyz"[normal], cut.position);
    view.is_main = normal == main;
    for (const auto& [from, to] : section_of_bodies(model, solver.shapes(), cut))
      view.section.push_back({from - view.origin, to - view.origin});
  }
  return views;
}

}  // namespace

Grid3 cells_of_scene(const lattice::Model& model, const std::function<bool(const Grid3&)>& too_many,
                     std::optional<Box3> box) {
  if (!box && model.stream) box = model.stream->scene;
  for (int level = model.finest_level();; --level) {
    const Grid3 grid = refined(model.grid, level),
                scene = box ? part_of(grid, cells_around(grid, *box)) : grid;
    if (level == 0 || !too_many(scene)) return scene;
  }
}

std::vector<PictureView> lattice_views(const lattice::Hierarchy& solver, const LatticeMeans& means,
                                       const Framing& framing) {
  return solver.model().is_plane() ? std::vector{plane_view(solver, means, framing)}
                                   : slice_views(solver, means, framing);
}

}  // namespace wakeline
