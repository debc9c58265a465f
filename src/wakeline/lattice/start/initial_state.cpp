#include "wakeline/lattice/start/initial_state.hpp"

namespace wakeline::lattice {

namespace {

/// The change of velocity over a cell, from those on its two sides that hold fluid.
Vec2 slope_between(const Flow<double>* low, const Flow<double>& own, const Flow<double>* high) {
  int cells = 0;
  for (const Flow<double>** side : {&low, &high}) {
    if (*side == nullptr || std::isnan((*side)->excess_density)) *side = &own;
    cells += *side == &own ? 0 : 1;
  }
  return Vec2{high->velocity.x - low->velocity.x, high->velocity.y - low->velocity.y} /
         std::max(cells, 1);
}

/// What a collision leaves of the viscous stress: 3 w (1 - τ) cc : S, with S the strain's shear.
void add_stress(Populations<double>& f, Vec2 along_x, Vec2 along_y, double relaxation_time) {
  const double stretch = (along_x.x() - along_y.y()) / 2, shear = along_x.y() + along_y.x();
  unroll<Stencil::size>([&](auto q) {
    constexpr double cx = Stencil::cx(q), cy = Stencil::cy(q);
    f[q] += 3 * Stencil::weight(q) * (1 - relaxation_time) *
            ((cx * cx - cy * cy) * stretch + cx * cy * shear);
  });
}

}  // namespace

InitialState::InitialState(const Model& model, const Plan& plan, const QuietStart* quiet)
    : plan_(plan),
      quiet_(quiet),
      formula_(model.initial_velocity),
      unit_speed_(model.units().speed()),
      row_(model.grid.cells[0]) {}

std::vector<Flow<double>> InitialState::flows_in(int y) {
  y = plan_.grid.wrapped({0, y})[1];
  if (!plan_.grid.contains({0, y})) return {};
  std::vector<Flow<double>> flows(row_.size(), {NAN, {}});
  const bool varies = formula_.uses('x');
  std::optional<Vec2> u;
  for (int x = 0; x < std::ssize(flows); ++x) {
    if (plan_.solid({x, y}) || (quiet_ != nullptr && quiet_->is_covered({x, y}))) continue;
    if (varies || !u) u = formula_(plan_.grid.center({x, y}), 0) / unit_speed_;
    const Flow<double> added = quiet_ != nullptr ? quiet_->at({x, y}) : Flow<double>{};
    flows[x] = {added.excess_density, {u->x() + added.velocity.x, u->y() + added.velocity.y}};
  }
  return flows;
}

const Backend::Row& InitialState::row(int y) {
  if (std::exchange(next_row_, y + 1) != y) {
    middle_ = flows_in(y - 1);
    above_ = flows_in(y);
  }
  below_ = std::exchange(middle_, std::exchange(above_, flows_in(y + 1)));
  const int columns = int(row_.size());
  const auto in = [&](const std::vector<Flow<double>>& flows, int x) {
    if (plan_.grid.periodic[0] && (x < 0 || x == columns)) x = x < 0 ? columns - 1 : 0;
    return x >= 0 && x < std::ssize(flows) ? &flows[x] : nullptr;
  };
  for (int x = 0; x < columns; ++x) {
    const Flow<double>& flow = middle_[x];
    if (std::isnan(flow.excess_density)) {
      row_[x] = {};
      continue;
    }
    // Populations are stored after collision, half a step's impulse ahead of the velocity.
    const Vector<double> g = plan_.accelerations({x, y});
    row_[x] =
        equilibrium({flow.excess_density, {flow.velocity.x + g.x / 2, flow.velocity.y + g.y / 2}});
    if (quiet_ == nullptr) continue;
    add_stress(row_[x], slope_between(in(middle_, x - 1), flow, in(middle_, x + 1)),
               slope_between(in(below_, x), flow, in(above_, x)), plan_.relaxation.time);
  }
  return row_;
}

Populations<double> shifted(const Populations<double>& f, const Flow<double>& change) {
  const Flow<double> flow = flow_after_collision(f, {0, 0});
  const Populations<double> before = equilibrium(flow);
  Populations<double> after =
      equilibrium({flow.excess_density + change.excess_density,
                   {flow.velocity.x + change.velocity.x, flow.velocity.y + change.velocity.y}});
  for (int q = 0; q < Stencil::size; ++q) after[q] += f[q] - before[q];
  return after;
}

Populations<double> rescaled(const Populations<double>& f, double factor) {
  if (factor == 1) return f;
  const Flow<double> flow = flow_after_collision(f, {0, 0});
  const Populations<double> before = equilibrium(flow);
  Populations<double> after = equilibrium({factor * factor * flow.excess_density,
                                           {factor * flow.velocity.x, factor * flow.velocity.y}});
  for (int q = 0; q < Stencil::size; ++q) after[q] += factor * (f[q] - before[q]);
  return after;
}

}  // namespace wakeline::lattice
