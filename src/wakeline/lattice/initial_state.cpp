#include "wakeline/lattice/initial_state.hpp"

namespace wakeline::lattice {

InitialState::InitialState(const Model& model, const Plan& plan)
    : plan_(plan),
      formula_(model.initial_velocity),
      unit_speed_(model.units().speed()),
      row_(model.grid.cells[0]) {}

const Backend::Row& InitialState::row(int y) {
  const bool varies = formula_.uses('x');
  std::optional<Vec2> u;
  for (int x = 0; x < std::ssize(row_); ++x) {
    if (plan_.solid({x, y})) {
      row_[x] = {};
      continue;
    }
    if (varies || !u) u = formula_(plan_.grid.center({x, y}), 0) / unit_speed_;
    // Populations are stored after collision, half a step's impulse ahead of the velocity.
    const Vector<double> g = plan_.accelerations({x, y});
    row_[x] = equilibrium({0, {u->x() + g.x / 2, u->y() + g.y / 2}});
  }
  return row_;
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
