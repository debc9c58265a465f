#include "wakeline/lattice/setup/interfaces.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/core/error.hpp"
#include "wakeline/lattice/setup/regions.hpp"
#include "wakeline/lattice/setup/side_links.hpp"

namespace wakeline::lattice {
namespace {

int rounded_up_to(int count, int unit) { return (count + unit - 1) / unit * unit; }

/// `count` layers of a block along a side, from `depth` layers inside it. They may lie outside.
Block layers_at(const Block& block, Side side, int depth, int count) {
  const int first =
      side.high ? block.high[side.axis] - depth - count : block.low[side.axis] + depth;
  return block.along(side.axis, first, first + count);
}

/// The population that enters `cell` along `c`: where it left from, and in which direction. Slip
/// sides mirror it and periodic ones wrap it. None if it comes from any other side but an
/// interface.
std::optional<Arrival> origin_of(const Model& model, const Cell3& cell, const Cell3& c) {
  Arrival origin{model.grid.wrapped(offset_by(cell, c, -1)), c};
  for (const int axis : {0, 1, 2}) {
    const int at = origin.cell[axis];
    if (at >= 0 && at < model.grid.cells[axis]) continue;
    const Boundary::Type type = model.boundaries[Side{axis, at > 0}.number()].type;
    if (type == Boundary::Type::interface) continue;
    if (type != Boundary::Type::slip) return std::nullopt;
    origin.cell[axis] = cell[axis];
    origin.c[axis] = -c[axis];
  }
  return origin;
}

/// Lays sheets out in the two arrays, and lists their cells as runs.
class InterfaceLayout {
  using Face = Interfaces::Face;

 public:
  InterfaceLayout(const Model& model, const SolidMask& solid, const Slab& slab, bool single_cells)
      : model_(model), solid_(solid), slab_(slab), single_cells_(single_cells) {}

  int donor_places = 0, ghost_places = 0;
  std::vector<DonorRun> donors;
  std::vector<InterfaceRun> links;

  std::vector<Face> toward_parent() {
    const Block own = all_cells(model_.grid);
    std::vector<Side> sides;
    Block hole = own;
    for (int number = 0; number < model_.sides(); ++number) {
      if (model_.boundaries[number].type != Boundary::Type::interface) continue;
      const Side side = sides.emplace_back(Side::numbered(number));
      (side.high ? hole.high : hole.low)[side.axis] += 2 * side.inward();
    }
    std::vector<Face> faces;
    for (const Side side : sides) {
      faces.push_back(
          add_face(side, layers_at(hole, side, 0, 2), layers_at(widened(own), side, 0, 1), true));
      add_links(faces.back(), layers_at(own, side, 0, 1), true,
                [&](const Cell3&, const Cell3& from) {
                  return first_axis_outside(own, from) == side.axis &&
                         faces.back().ghosts.cells.contains(from);
                });
    }
    return faces;
  }

  std::vector<Face> toward_child(const Block& covered) {
    const Block hole = hole_in(model_.grid, covered);
    std::vector<Face> faces;
    for (int number = 0; number < model_.sides(); ++number) {
      const Side side = Side::numbered(number);
      if (!ends_inside(model_.grid, covered, side)) continue;
      faces.push_back(add_face(side, layers_at(widened(covered), side, 0, 2),
                               layers_at(hole, side, 0, 1), false));
      add_links(faces.back(), layers_at(widened(hole), side, 0, 1).within(all_cells(model_.grid)),
                false, [&](const Cell3& cell, const Cell3& from) {
                  return first_axis_outside(hole, cell) == side.axis && hole.contains(from);
                });
    }
    return faces;
  }

 private:
  Block widened(const Block& block) const {
    return model_.is_plane() ? block.grown(1).layer(2, 0) : block.grown(1);
  }

  /// At an edge, the face across this axis takes a link.
  static int first_axis_outside(const Block& block, const Cell3& cell) {
    int axis = 0;
    while (axis < 3 && cell[axis] >= block.low[axis] && cell[axis] < block.high[axis]) ++axis;
    return axis;
  }

  Sheet add_sheet(Side side, const Block& cells, int layers, int row_unit, int& places) const {
    Sheet sheet{side, cells, places};
    const std::array axes = sheet.axes(model_.dimensions());
    sheet.row = rounded_up_to(cells.size(axes[0]), row_unit);
    sheet.layer = sheet.row * cells.size(axes[1]);
    places += layers * sheet.layer;
    return sheet;
  }

  int place_in(const Sheet& sheet, const Cell3& cell) const {
    const std::array axes = sheet.axes(model_.dimensions());
    const Cell3 from = offset_by(cell, sheet.cells.low, -1);
    return sheet.first + from[axes[0]] + sheet.row * from[axes[1]] + sheet.layer * from[axes[2]];
  }

  Face add_face(Side side, const Block& donor_cells, const Block& ghost_cells, bool is_outer) {
    Face face{add_sheet(side, donor_cells, 2, 1, donor_places),
              add_sheet(side, ghost_cells, model_.directions().crossing(),
                        (is_outer ? 2 : 1) * Interfaces::widest_pack, ghost_places)};
    const std::size_t first = donors.size();
    const int stride = side.axis == 0 ? face.donors.layer : 1;
    donor_cells.for_each([&](const Cell3& donor) {
      const Cell3 cell = model_.grid.wrapped(donor);
      if (!model_.grid.contains(cell) || !slab_.owned().contains(cell[1])) return;
      if (solid_(cell)) throw solid_interface(cell);
      extend(donors, first, {cell, 1, place_in(face.donors, donor), stride, is_outer}, stride);
    });
    find_overhangs(face);
    return face;
  }

  void find_overhangs(Face& face) const {
    const Sheet& sheet = face.donors;
    const std::array axes = sheet.axes(model_.dimensions());
    const std::array steps{1, sheet.row};
    for (const int n : {0, 1}) {
      const int axis = axes[n], across = sheet.cells.size(axes[1 - n]);
      if (model_.grid.periodic[axis]) continue;
      if (sheet.cells.low[axis] < 0) face.overhangs.push_back({0, across, steps[1 - n], steps[n]});
      if (sheet.cells.high[axis] > model_.grid.cells[axis])
        face.overhangs.push_back(
            {(sheet.cells.size(axis) - 1) * steps[n], across, steps[1 - n], -steps[n]});
    }
  }

  /// Those into `receivers` for which `is_own(cell, origin)`.
  template <class IsOwn>
  void add_links(Face& face, const Block& receivers, bool is_outer, const IsOwn& is_own) {
    const Directions directions = model_.directions();
    const Sheet& ghosts = face.ghosts;
    const std::array axes = ghosts.axes(model_.dimensions());
    const int way = is_outer ? ghosts.side.inward() : -ghosts.side.inward();
    int lowest = ghosts.cells.size(axes[1]), highest = -1;
    for (int t = 0; t < directions.crossing(); ++t) {
      const Cell3 c = slot_direction(model_.dimensions(), ghosts.side, t, way);
      const auto q = std::uint8_t(directions.of(c));
      const std::size_t first = links.size();
      receivers.for_each([&](const Cell3& cell) {
        const std::optional<Arrival> from = origin_of(model_, cell, c);
        if (!from || !slab_.holds(cell[1]) || !is_own(cell, from->cell)) return;
        const int slot = directions.crossing() / 2 + from->c[axes[0]] + 3 * from->c[axes[1]],
                  row = from->cell[axes[1]] - ghosts.cells.low[axes[1]];
        extend(links, first,
               {cell, 1, place_in(ghosts, from->cell) + slot * ghosts.layer, q, is_outer,
                float(directions.weight(q))});
        lowest = std::min(lowest, row);
        highest = std::max(highest, row);
      });
    }
    face.ghost_rows = {lowest, std::max(highest + 1 - lowest, 0)};
  }

  /// Adds a run of one cell to the last, if that is at or after `first` and leads up to it.
  template <class Run>
  void extend(std::vector<Run>& runs, std::size_t first, const Run& cell, int stride = 1) const {
    if (runs.size() > first && !single_cells_) {
      Run& last = runs.back();
      const auto differs = [&](const Force& force) {
        return covered_share(model_, force.region, 0, last.at[0]) !=
               covered_share(model_, force.region, 0, cell.at[0]);
      };
      if (offset_by(last.at, {last.count, 0, 0}) == cell.at &&
          last.place + last.count * stride == cell.place &&
          std::ranges::none_of(model_.forces, differs))
        return void(++last.count);
    }
    runs.push_back(cell);
  }

  InputError solid_interface(const Cell3& cell) const {
    const Vec3 at = model_.setting.patch.grid.center(cell);
    return {{},
            fmt::format("a box of [refine] ends inside a solid, at [{:.4g}]",
                        fmt::join(std::span(at.components).first(model_.dimensions()), ", ")),
            "keep its faces in the fluid"};
  }

  const Model& model_;
  const SolidMask& solid_;
  const Slab& slab_;
  bool single_cells_;
};

}  // namespace

Block hole_in(const Grid3& grid, const Block& covered) {
  Block hole = covered;
  for (const int axis : {0, 1, 2}) {
    hole.low[axis] += int(ends_inside(grid, covered, {axis, false}));
    hole.high[axis] -= int(ends_inside(grid, covered, {axis, true}));
  }
  return hole;
}

Interfaces::Interfaces(const Model& model, const SolidMask& solid, const Slab& slab,
                       bool single_cells) {
  InterfaceLayout layout(model, solid, slab, single_cells);
  outer = layout.toward_parent();
  outer_ghosts_ = layout.ghost_places;
  layout.ghost_places *= 2;
  for (const Block& covered : model.setting.covered) inner.push_back(layout.toward_child(covered));
  // An odd number of cache lines keeps a donor's moments in different cache sets.
  if (layout.donor_places > 0)
    donor_pitch = ((layout.donor_places / widest_pack + 3) | 1) * widest_pack;
  donor_values = std::size_t(donor_pitch) *
                 with_stencil(model.dimensions(),
                              []<class Stencil>(Stencil) { return LowMoments<Stencil>::count; });
  ghost_values = layout.ghost_places;
  donors = {std::move(layout.donors), model.grid.cells};
  links = {std::move(layout.links), model.grid.cells};
}

void Interfaces::set_accelerations(const Model& model, const Accelerations& accelerations) {
  for (DonorRun& run : donors.to_change()) {
    const Vector<double> a = accelerations(run.at);
    run.half_acceleration = {float(a.x / 2), float(a.y / 2), float(a.z / 2)};
  }
  for (InterfaceRun& run : links.to_change())
    run.impulse = float(1.5 * run.weight *
                        dot(as_vec(model.directions()[run.q]), to_vec(accelerations(run.at))));
}

InterfaceData Interfaces::data(void* donor_array, const void* ghost_array, std::int64_t steps_taken,
                               double density) const {
  return {donor_array,
          ghost_array,
          donor_pitch,
          ghost_copy(steps_taken / 2),
          ghost_copy((steps_taken + 1) / 2),
          steps_taken % 2 == 1,
          density};
}

}  // namespace wakeline::lattice
