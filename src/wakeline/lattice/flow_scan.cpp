#include "wakeline/lattice/flow_scan.hpp"

namespace wakeline::lattice {
namespace {

void convert(const Model& model, const Plan& plan, int y, const Backend::Row& populations,
             FlowRow& row) {
  const Units units = model.units();
  const double unit_speed = units.speed(), unit_pressure = units.gauge_pressure(1);
  row.y = y;
  for (auto* field : {&row.ux, &row.uy, &row.pressure, &row.vorticity}) {
    field->assign(populations.size(), 0);
  }
  row.solid.resize(populations.size());
  for (int x = 0; x < std::ssize(populations); ++x) {
    row.solid[x] = plan.solid({x, y}) ? 1 : 0;
    if (row.solid[x] != 0) continue;
    const Flow<double> flow = flow_after_collision(populations[x], plan.accelerations({x, y}));
    row.ux[x] = unit_speed * flow.velocity.x;
    row.uy[x] = unit_speed * flow.velocity.y;
    row.pressure[x] = unit_pressure * flow.excess_density;
  }
}

void add_vorticity(double spacing, const FlowRow& below, FlowRow& row, const FlowRow& above) {
  const int last = static_cast<int>(row.ux.size()) - 1;
  for (int x = 0; x <= last; ++x) {
    if (row.solid[x] != 0) continue;
    const double across = row.uy[std::min(x + 1, last)] - row.uy[std::max(x - 1, 0)];
    row.vorticity[x] = (across - (above.ux[x] - below.ux[x])) / (2 * spacing);
  }
}

}  // namespace

void scan_flow(const Model& model, const Plan& plan,
               const std::function<void(int y, Backend::Row&)>& read,
               const std::function<void(const FlowRow&)>& take) {
  const int last = model.grid.cells[1] - 1;
  Backend::Row populations;
  std::array<FlowRow, 3> window;
  const auto row = [&](int y) -> FlowRow& { return window[std::clamp(y, 0, last) % 3]; };
  for (int y = -1; y <= last; ++y) {
    if (y < last) {
      read(y + 1, populations);
      convert(model, plan, y + 1, populations, row(y + 1));
    }
    if (y < 0) continue;
    add_vorticity(model.grid.spacing, row(y - 1), row(y), row(y + 1));
    take(row(y));
  }
}

}  // namespace wakeline::lattice
