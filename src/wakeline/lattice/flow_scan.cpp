// The flow in SI units, for output: Solver::flows_in and Solver::glance.
#include "wakeline/lattice/solver.hpp"

namespace wakeline::lattice {
namespace {

/// By centred differences, with a neighbour beyond a side replaced by the cell itself and one in a
/// body at rest. Beside a surface it is good for pictures, not for wall shear. The difference is
/// one-sided at an interface and, if `surfaces_move`, beside a body: rest there would give it the
/// wrong sign.
Vec3 vorticity_at(const Plan& plan, const Cell3& cell, const Block& block,
                  std::span<const CellFlow> flows, bool surfaces_move) {
  const CellFlow* own = &flows[block.place(cell)];
  const std::array<std::ptrdiff_t, 3> strides{1, block.layer(1, 0).count(), block.size(0)};
  std::array<Vec3, 3> along;
  for (const int axis : {0, 1, 2}) {
    const auto reach = [&](int way) {
      const bool is_there =
          way > 0 ? cell[axis] + 1 < block.high[axis] : cell[axis] > block.low[axis];
      return int(is_there && !(own[way * strides[axis]].is_solid &&
                               (surfaces_move || plan.source.is_covered(cell))));
    };
    const int up = reach(1), down = reach(-1);
    const bool is_at_side = cell[axis] == 0 || cell[axis] + 1 == plan.grid.cells[axis];
    const bool is_one_sided =
        up + down == 1 && (!is_at_side || plan.sides[Side{axis, up == 0}.number()].rule ==
                                              SideCondition::Rule::interface);
    along[axis] = (own[up * strides[axis]].velocity - own[-down * strides[axis]].velocity) /
                  (is_one_sided ? 1 : 2);
  }
  return curl(along) / plan.grid.spacing;
}

struct InSi {
  explicit InSi(const Units& units) : speed(units.speed()), pressure(units.gauge_pressure(1)) {}

  CellFlow operator()(const Flow<double>& flow) const {
    if (flow.excess_density == excess_density_of_solids) return {.is_solid = true};
    return {.velocity = speed * to_vec(flow.velocity), .pressure = pressure * flow.excess_density};
  }

  double speed, pressure;
};

}  // namespace

std::vector<CellFlow> Solver::flows_in(const Block& block, FlowSource source) const {
  const Block around = block.grown(1).within(all_cells(model_.grid));
  const std::vector<CellFlow> near = glance(
      Window3::of(around), source.is_present() ? hydrostatic() : HydrostaticPressure{}, source);
  std::vector<CellFlow> flows;
  if (!execution_.ranks.is_root()) return flows;
  const bool surfaces_move = std::ranges::any_of(model_.bodies, [](const Body& body) {
    return body.motion || body.is_rotor() || body.blows();
  });
  flows.reserve(block.count());
  block.for_each([&](const Cell3& cell) {
    CellFlow& flow = flows.emplace_back(near[around.place(cell)]);
    if (!flow.is_solid) flow.vorticity = vorticity_at(plan_, cell, around, near, surfaces_move);
  });
  return flows;
}

[[gnu::flatten]] std::vector<CellFlow> Solver::glance(const Window3& window,
                                                      const HydrostaticPressure& added,
                                                      FlowSource source) const {
  const std::vector<Flow<double>> samples = subdomain_.sample(window, source);
  const InSi in_si(model_.units());
  std::vector<CellFlow> flows;
  flows.reserve(samples.size());
  window.indices().for_each([&](const Cell3& index) {
    CellFlow& flow = flows.emplace_back(in_si(samples[flows.size()]));
    if (!flow.is_solid) flow.pressure += added(model_.grid.center(window.cell(index)));
  });
  return flows;
}

std::vector<CellFlow> Solver::glance(std::span<const Cell3> cells) const {
  std::vector<CellFlow> flows(cells.size());
  std::ranges::transform(subdomain_.sample(cells), flows.begin(), InSi(model_.units()));
  return flows;
}

}  // namespace wakeline::lattice
