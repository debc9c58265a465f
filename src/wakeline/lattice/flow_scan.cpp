// The flow in SI units, for output: Solver::scan and Solver::glance.
#include "wakeline/lattice/solver.hpp"

namespace wakeline::lattice {
namespace {

/// A scan fetches about this many cells at a time.
constexpr std::ptrdiff_t scanned_cells = 1 << 17;

/// By centred differences, with a neighbour outside the `block` replaced by the cell itself and one
/// in a body at rest. Beside a surface it is good for pictures, not for wall shear.
Vec3 vorticity_at(const Cell3& cell, const Block& block, std::span<const CellFlow> flows,
                  double spacing) {
  const CellFlow* own = &flows[block.place(cell)];
  const std::array<std::ptrdiff_t, 3> strides{1, block.layer(1, 0).count(), block.size(0)};
  std::array<Vec3, 3> along;
  for (const int axis : {0, 1, 2}) {
    along[axis] = own[cell[axis] + 1 < block.high[axis] ? strides[axis] : 0].velocity -
                  own[cell[axis] > block.low[axis] ? -strides[axis] : 0].velocity;
  }
  return curl(along) / (2 * spacing);
}

}  // namespace

void Solver::scan(const Block& block, int axis, const LayerSink& take) const {
  const HydrostaticPressure added = hydrostatic();
  const auto layers =
      int(std::max<std::ptrdiff_t>(scanned_cells / block.layer(axis, 0).count(), 4));
  std::vector<CellFlow> layer;
  for (int first = block.low[axis]; first < block.high[axis]; first += layers) {
    const Block part = block.along(axis, first, first + layers).within(block);
    const Block around = part.grown(1).within(all_cells(model_.grid));
    const std::vector<CellFlow> flows = glance(Window3::of(around), added);
    for (int index = first; index < part.high[axis] && execution_.ranks.is_root(); ++index) {
      layer.clear();
      part.layer(axis, index).for_each([&](const Cell3& cell) {
        CellFlow& flow = layer.emplace_back(flows[around.place(cell)]);
        if (!flow.is_solid) flow.vorticity = vorticity_at(cell, around, flows, model_.grid.spacing);
      });
      take(part.layer(axis, index), layer);
    }
  }
}

[[gnu::flatten]] std::vector<CellFlow> Solver::glance(const Window3& window,
                                                      const HydrostaticPressure& added) const {
  const std::vector<Flow<double>> samples = subdomain_.sample(window);
  const double speed = model_.units().speed(), pressure = model_.units().gauge_pressure(1);
  std::vector<CellFlow> flows;
  flows.reserve(samples.size());
  window.indices().for_each([&](const Cell3& index) {
    const Flow<double>& flow = samples[flows.size()];
    if (flow.excess_density == excess_density_of_solids) return flows.push_back({.is_solid = true});
    flows.push_back({.velocity = speed * to_vec(flow.velocity),
                     .pressure = pressure * flow.excess_density +
                                 added(model_.grid.center(window.cell(index)))});
  });
  return flows;
}

}  // namespace wakeline::lattice
