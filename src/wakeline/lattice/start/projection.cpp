#include "wakeline/lattice/start/projection.hpp"

namespace wakeline::lattice {
namespace {

/// Only long sound waves outlast the start, and this many cells resolve them.
constexpr double max_start_cells = 1 << 19;
constexpr int no_obstacle = -1;
constexpr std::array<Side, 6> six_sides{
    {{0, false}, {0, true}, {1, false}, {1, true}, {2, false}, {2, true}}};

Cell3 next_to(Cell3 cell, Side side) {
  cell[side.axis] -= side.inward();
  return cell;
}

}  // namespace

StartGrid::StartGrid(const Grid3& lattice) : grid(lattice) {
  for (int stride = 2; double(grid.cell_count()) > max_start_cells; ++stride) {
    for (const int axis : {0, 1, 2}) grid.cells[axis] = (lattice.cells[axis] + stride - 1) / stride;
  }
  for (const int axis : {0, 1, 2}) spacing[axis] = double(lattice.cells[axis]) / grid.cells[axis];
}

std::optional<int> StartGrid::find(Cell3 cell) const {
  if (!grid.contains(cell)) cell = grid.wrapped(cell);
  return grid.contains(cell) ? std::optional(place(cell)) : std::nullopt;
}

Projection::Projection(const Model& model, const StartGrid& cells, Obstacles obstacles)
    : model_(model),
      cells_(cells),
      sides_(six_sides.data(), model.sides()),
      obstacles_(std::move(obstacles)),
      is_solid_(cells.size()),
      closed_by_{std::vector(cells.size(), no_obstacle), std::vector(cells.size(), no_obstacle),
                 std::vector(cells.size(), no_obstacle)},
      poisson_(lay_out()) {}

void Projection::close_faces(int obstacle) {
  const Obstacle& body = obstacles_[obstacle];
  const Box3 box = body.bounds();
  const auto index = [&](const Vec3& at, int axis, int margin) {
    return int(clamped(at[axis] / cells_.spacing[axis] + margin, 0, cells_.grid.cells[axis]));
  };
  Block near;
  for (const int axis : {0, 1, 2})
    near = near.along(axis, index(box.low, axis, -2), index(box.high, axis, 2));
  near.for_each([&](const Cell3& cell) {
    const Vec3 center = cells_.center(cell);
    const double clearance = body.clearance(center);
    const int place = cells_.place(cell);
    if (is_solid(clearance)) is_solid_[place] = true;
    for (int axis = 0; axis < model_.dimensions(); ++axis) {
      if (clearance > 2 * cells_.spacing[axis]) continue;
      const Vec3 next = cells_.center(next_to(cell, {axis, true}));
      if (is_solid(clearance) || is_solid(body.clearance(next)) || body.first_hit(center, next))
        closed_by_[axis][place] = obstacle;
    }
  });
}

Poisson::Network Projection::lay_out() {
  for (int obstacle = 0; obstacle < std::ssize(obstacles_); ++obstacle) close_faces(obstacle);
  for (const Side side : sides_) find_neighbours(side);
  const std::vector<float> zeros(cells_.size());
  Poisson::Network network{cells_.grid.cells, {zeros, zeros, zeros}, zeros};
  for (int place = 0; place < cells_.size(); ++place) {
    for (const Side side : sides_) {
      const auto conductance = float(1 / squared(cells_.spacing[side.axis]));
      if (!beyond(place, side)) {
        if (is_fluid(place) && is_open(face_of(place, side)))
          network.leak[place] += 2 * conductance;
      } else if (side.high && cells_.grid.cells[side.axis] > 1) {
        network.conductance[side.axis][place] = conductance;
      }
    }
  }
  return network;
}

void Projection::find_neighbours(Side side) {
  std::vector<int>& neighbours = neighbours_[side.number()];
  neighbours.reserve(cells_.size());
  all_cells(cells_.grid).for_each([&](const Cell3& cell) {
    const std::optional<int> next = cells_.find(next_to(cell, side));
    const bool leads_on =
        next && closed_by_[side.axis][side.high ? cells_.place(cell) : *next] == no_obstacle;
    neighbours.push_back(leads_on ? *next : -1);
  });
}

/// For a face that is closed, or on a side of the domain.
Projection::Face Projection::face_of(int place, Side side) const {
  const Cell3 cell = cells_.cell(place), next = next_to(cell, side);
  Face face{side, 0.5 * (cells_.center(cell) + cells_.center(next))};
  if (const std::optional<int> other = cells_.find(next))
    face.obstacle = &obstacles_[closed_by_[side.axis][side.high ? place : *other]];
  return face;
}

bool Projection::is_open(const Face& face) const {
  const Boundary::Type type = model_.boundaries[face.side.number()].type;
  return face.obstacle == nullptr &&
         (type == Boundary::Type::outlet || type == Boundary::Type::interface);
}

std::array<Vec3, 3> Projection::gradient(const Vectors& field, int place) const {
  std::array<Vec3, 3> along;
  for (int axis = 0; axis < model_.dimensions(); ++axis) {
    const std::optional<int> low = beyond(place, {axis, false}), high = beyond(place, {axis, true});
    along[axis] = (field[high.value_or(place)] - field[low.value_or(place)]) /
                  ((low && high ? 2 : 1) * cells_.spacing[axis]);
  }
  return along;
}

/// The component along the face's axis, extrapolated if the face is not open.
double Projection::on_face(const Vectors& field, int place, Side side) const {
  const double own = field[place][side.axis];
  if (const auto next = beyond(place, side)) return (own + field[*next][side.axis]) / 2;
  return own + (own - field[beyond(place, {side.axis, !side.high}).value_or(place)][side.axis]) / 2;
}

Projection::Field Projection::project(Vectors& field, const Given& given,
                                      std::array<bool, 3> is_kept) const {
  // What a face's outward component gains from a potential.
  const auto gain = [&](const Field& phi, int place, Side side) {
    const double spacing = cells_.spacing[side.axis];
    if (const auto next = beyond(place, side)) return (phi[place] - phi[*next]) / spacing;
    const Face face = face_of(place, side);
    return is_open(face) ? 2 * (phi[place] - given(face, place)) / spacing
                         : -side.inward() * (given(face, place) - on_face(field, place, side));
  };

  Field phi(cells_.size()), source(cells_.size());
  for (int place = 0; place < cells_.size(); ++place) {
    if (!is_fluid(place)) continue;
    for (const Side side : sides_) {
      const double outward = is_kept[side.axis] ? 0 : -side.inward() * on_face(field, place, side);
      source[place] -= (outward + gain(phi, place, side)) / cells_.spacing[side.axis];
    }
  }
  phi = poisson_.solve(std::move(source));

  Vectors projected = field;
  for (int place = 0; place < cells_.size(); ++place) {
    if (!is_fluid(place)) continue;
    for (int axis = 0; axis < model_.dimensions(); ++axis)
      projected[place][axis] +=
          (gain(phi, place, {axis, true}) - gain(phi, place, {axis, false})) / 2;
  }
  field = std::move(projected);
  return phi;
}

}  // namespace wakeline::lattice
