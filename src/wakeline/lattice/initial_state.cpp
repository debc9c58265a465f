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
    if (varies || !u) u = velocity({x, y});
    const Vec2 j = momentum({x, y}, *u);
    row_[x] = equilibrium(Flow<double>{0, {j.x(), j.y()}});
  }
  return row_;
}

std::vector<double> InitialState::outlet_trend() const {
  std::vector<double> trend(plan_.perimeter);
  for (const EdgeCell& edge_cell : plan_.edge_cells.all()) {
    const Side side = Side::numbered(edge_cell.side);
    const Cell2 cell{edge_cell.x, edge_cell.y};
    trend[edge_cell.index] = -side.inward() * momentum(cell, velocity(cell))[side.axis];
  }
  return trend;
}

/// Populations are stored after collision, half a step's impulse ahead of the velocity.
Vec2 InitialState::momentum(Cell2 cell, Vec2 velocity) const {
  const Vector<double> acceleration = plan_.accelerations(cell);
  return velocity + 0.5 * Vec2{acceleration.x, acceleration.y};
}

Vec2 InitialState::velocity(Cell2 cell) const {
  return formula_(plan_.grid.center(cell), 0) / unit_speed_;
}

}  // namespace wakeline::lattice
