#include "wakeline/lattice/case/duct.hpp"

#include "wakeline/lattice/setup/solid_mask.hpp"

namespace wakeline::cases {
namespace {

constexpr double most_duct_cells = 1 << 18;

struct Section {
  double width = 0;
  double conductance = 0;  ///< the flow, times the viscosity, in a unit pressure gradient
};

/// Plane Poiseuille flow through each gap, whose frictions along the two axes add up. A gap that
/// slips on one side is half of a channel.
Section section_at(const lattice::Model& model, const Grid3& grid, const lattice::SolidMask& solid,
                   int axis, int station) {
  const Block cells = all_cells(grid).layer(axis, station);
  std::vector<double> friction(cells.count());
  for (const int across : axes_across(axis)) {
    const int count = grid.cells[across];
    const auto is_wall = [&](bool high) {
      return model.boundaries[Side{across, high}.number()].type == lattice::Boundary::Type::wall;
    };
    cells.layer(across, 0).for_each([&](Cell3 cell) {
      for (int start = 0, end = 0; end <= count; ++end) {
        cell[across] = end;
        if (end < count && !solid(cell)) continue;
        const int walls = int(start > 0 || is_wall(false)) + int(end < count || is_wall(true));
        for (cell[across] = start; cell[across] < end; ++cell[across])
          friction[cells.place(cell)] += 3 * squared(walls / ((end - start) * grid.spacing));
        start = end + 1;
      }
    });
  }
  const double area = std::pow(grid.spacing, model.dimensions() - 1);
  Section section;
  cells.for_each([&](const Cell3& cell) {
    if (solid(cell)) return;
    section.width += area;
    section.conductance +=
        friction[cells.place(cell)] > 0 ? area / friction[cells.place(cell)] : INFINITY;
  });
  return section;
}

}  // namespace

Duct::Duct(const lattice::Model& model, int axis)
    : narrowest(double(cells_along(model.grid, {axis}).count()) * model.units().area()) {
  Grid3 grid = model.grid;
  const double stride =
      std::ceil(std::pow(double(grid.cell_count()) / most_duct_cells, 1.0 / model.dimensions()));
  grid.spacing *= stride;
  for (int& cells : std::span(grid.cells).first(model.dimensions()))
    cells = std::max(int(std::lround(cells / stride)), model.dimensions() - 1);
  const lattice::SolidMask solid(grid, lattice::fixed_obstacles(model, grid), {0, grid.cells[1]});
  // The coarse grid's section need not be the domain's.
  const double scale =
      model.is_plane()
          ? 1
          : narrowest / (double(cells_along(grid, {axis}).count()) * squared(grid.spacing));

  for (int station = 0; station < grid.cells[axis]; ++station) {
    Section section = section_at(model, grid, solid, axis, station);
    section = {scale * section.width, scale * section.conductance};
    if (section.width == 0) continue;
    narrowest = std::min(narrowest, section.width);
    widest = std::max(widest, section.width);
    resistance += model.viscosity * grid.spacing / section.conductance;
  }
  widest = std::max(widest, narrowest);
}

double Duct::pressure_drop(double flow) const { return flow * (resistance + contraction() * flow); }

double Duct::flow_at(double drop) const {
  const double divisor = resistance + std::sqrt(squared(resistance) + 4 * contraction() * drop);
  return divisor > 0 ? 2 * drop / divisor : INFINITY;
}

}  // namespace wakeline::cases
