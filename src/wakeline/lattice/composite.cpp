#include "wakeline/lattice/composite.hpp"

namespace wakeline::lattice {
namespace {

/// A scan fetches about this many cells at a time.
constexpr std::ptrdiff_t scanned_cells = 1 << 17;

/// The points of a window that lie on one patch, and the cells that they lie between.
class Overlap {
 public:
  Overlap(const Model& model, const Grid3& grid, const Window3& window) {
    const Grid3& own = model.setting.patch.grid;
    for (const int axis : {0, 1, 2}) {
      // The parent has the half cell inside an interface.
      const auto limit = [&](bool high) {
        return model.boundaries[Side{axis, high}.number()].type == Boundary::Type::interface ? 1e-6
                                                                                             : INFINITY;
      };
      const int last = own.cells[axis] - 1;
      for (int n = 0; n < window.count[axis]; ++n) {
        double place = (grid.center(window.cell({n, n, n})) - own.origin)[axis] / own.spacing - 0.5;
        if (place < -limit(false) || place > last + limit(true)) continue;
        place = clamped(std::abs(place - std::round(place)) < 1e-6 ? std::round(place) : place, 0,
                        last);
        if (brackets_[axis].empty()) {
          points.low[axis] = n;
          cells.low[axis] = int(place);
        }
        brackets_[axis].push_back({int(place), place - int(place)});
        points.high[axis] = n + 1;
        cells.high[axis] = int(std::ceil(place)) + 1;
      }
    }
  }

  Block points{}, cells{};

  /// From the `flows` of its cells. It is solid if most of those around it are.
  CellFlow at(const Cell3& point, std::span<const CellFlow> flows) const {
    const auto along = [&](int axis) { return brackets_[axis][point[axis] - points.low[axis]]; };
    const std::array own{along(0), along(1), along(2)};
    CellFlow sum;
    double total = 0;
    const auto ends = [&](int axis) { return own[axis].share > 0 ? 2 : 1; };
    const auto share = [&](int axis, int end) {
      return end > 0 ? own[axis].share : 1 - own[axis].share;
    };
    for (int corner = 0; corner < 4 * ends(2); corner += 3 - ends(0)) {
      const Cell3 end{corner & 1, corner >> 1 & 1, corner >> 2};
      const Cell3 cell = offset_by({own[0].cell, own[1].cell, own[2].cell}, end);
      const double weight = share(0, end[0]) * share(1, end[1]) * share(2, end[2]);
      if (weight == 0 || flows[cells.place(cell)].is_solid) continue;
      const CellFlow& flow = flows[cells.place(cell)];
      sum = {sum.velocity + weight * flow.velocity, sum.vorticity + weight * flow.vorticity,
             sum.pressure + weight * flow.pressure};
      total += weight;
    }
    if (total < 0.5) return {.is_solid = true};
    return {sum.velocity / total, sum.vorticity / total, sum.pressure / total};
  }

 private:
  struct Bracket {
    int cell;
    double share;  ///< of the next
  };
  std::array<std::vector<Bracket>, 3> brackets_;
};

std::vector<CellFlow> compose(const Hierarchy& flow, const Grid3& grid, const Window3& window,
                              bool with_vorticity, FlowSource source = {}) {
  std::vector<Overlap> overlaps;
  int first = 0;  // the last patch that has all the points
  for (int index = 0; index < flow.patch_count(); ++index) {
    if (overlaps.emplace_back(flow.patch(index).model(), grid, window).points == window.indices())
      first = index;
  }
  std::vector<CellFlow> all(window.size());
  for (int index = first; index < flow.patch_count(); ++index) {
    const Overlap& overlap = overlaps[index];
    if (overlap.points.count() == 0) continue;
    const Solver& solver = flow.patch(index);
    const std::vector<CellFlow> own =
        with_vorticity ? solver.flows_in(overlap.cells, source)
                       : solver.glance(Window3::of(overlap.cells), solver.hydrostatic());
    if (!flow.execution().ranks.is_root()) continue;
    const Block redone = index + 1 < flow.patch_count() ? overlaps[index + 1].points : Block{};
    overlap.points.for_each([&](const Cell3& point) {
      if (!redone.contains(point)) all[window.indices().place(point)] = overlap.at(point, own);
    });
  }
  return all;
}

bool is_own_grid(const Hierarchy& flow, const Grid3& grid) {
  return !flow.is_refined() && grid.cells == flow.model().grid.cells &&
         grid.spacing == flow.model().grid.spacing;
}

}  // namespace

std::vector<CellFlow> glance(const Hierarchy& flow, const Grid3& grid, const Window3& window) {
  if (is_own_grid(flow, grid)) return flow.root().glance(window, flow.root().hydrostatic());
  return compose(flow, grid, window, false);
}

std::vector<CellFlow> flows_in(const Hierarchy& flow, const Grid3& grid, const Block& block,
                               FlowSource source) {
  if (is_own_grid(flow, grid)) return flow.root().flows_in(block, source);
  return compose(flow, grid, Window3::of(block), true, source);
}

std::vector<Block> parts_to_scan(const Block& block, int axis) {
  const auto layers =
      int(std::max<std::ptrdiff_t>(scanned_cells / block.layer(axis, 0).count(), 4));
  std::vector<Block> parts;
  for (int first = block.low[axis]; first < block.high[axis]; first += layers)
    parts.push_back(block.along(axis, first, first + layers).within(block));
  return parts;
}

void scan(const Hierarchy& flow, const Grid3& grid, const Block& block, int axis,
          const LayerSink& take, FlowSource source) {
  std::vector<CellFlow> layer;
  for (const Block& part : parts_to_scan(block, axis)) {
    const std::vector<CellFlow> flows = flows_in(flow, grid, part, source);
    for (int index = part.low[axis]; index < part.high[axis] && flow.execution().ranks.is_root();
         ++index) {
      layer.clear();
      part.layer(axis, index).for_each([&](const Cell3& cell) {
        layer.push_back(flows[part.place(cell)]);
      });
      take(part.layer(axis, index), layer);
    }
  }
}

}  // namespace wakeline::lattice
