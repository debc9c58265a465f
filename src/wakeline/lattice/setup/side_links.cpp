#include "wakeline/lattice/setup/side_links.hpp"
#include "wakeline/lattice/hydrostatics.hpp"

namespace wakeline::lattice {
namespace {

using Type = Boundary::Type;

/// At a corner, the side of higher precedence takes the link. Inlets come first, so that their flow
/// rate is exact.
int precedence(Type type) {
  constexpr std::array rising{Type::slip, Type::interface, Type::outlet, Type::wall, Type::inlet};
  return static_cast<int>(std::ranges::find(rising, type) - rising.begin());
}

SideCondition::Rule rule_of(const Boundary& boundary) {
  if (boundary.type == Type::inlet) {
    return boundary.zou_he ? SideCondition::Rule::zou_he_inlet : SideCondition::Rule::inlet;
  }
  if (boundary.type == Type::outlet) {
    return boundary.zou_he ? SideCondition::Rule::zou_he_outlet : SideCondition::Rule::outlet;
  }
  if (boundary.type == Type::slip) return SideCondition::Rule::slip;
  if (boundary.type == Type::interface) return SideCondition::Rule::interface;
  return boundary.velocity.is_zero() ? SideCondition::Rule::resting_wall
                                     : SideCondition::Rule::moving_wall;
}

/// The slot that feeds the population that enters `cell` along `c`.
int source_slot(const Model& model, const SolidMask& solid, const Cell3& cell, const Cell3& c,
                const Exit& exit) {
  const Perimeter perimeter(model.grid);
  const Boundary& boundary = model.boundaries[exit.side.number()];
  const Cell3 back = offset_by({}, c, -1);
  const bool outlet = rule_of(boundary) == SideCondition::Rule::outlet;
  if (!outlet && boundary.type != Type::slip) return perimeter.slot(exit.side, cell, back);
  // Slip walls and outlets pass a population on along the side, from the cell upstream of it.
  const Arrival upstream = arrival_of(model.grid, cell, back, exit);
  if (!solid(upstream.cell))
    return perimeter.slot(exit.side, upstream.cell, offset_by({}, upstream.c, -1));
  return perimeter.slot(exit.side, cell, outlet ? c : back);
}

}  // namespace

Cell3 slot_direction(int dimensions, Side side, int t, int across) {
  const auto [first, second] = axes_across(side.axis);
  Cell3 c{};
  c[side.axis] = across;
  c[first] = Slots<D3Q27>::first(t);
  c[second] = dimensions == 2 ? 0 : Slots<D3Q27>::second(t);
  return c;
}

std::optional<Exit> find_exit(const Model& model, const Cell3& cell, const Cell3& c) {
  const Cell3 target = offset_by(cell, c);
  std::optional<Exit> exit;
  for (const int axis : {0, 1, 2}) {
    if (model.grid.periodic[axis] || (target[axis] >= 0 && target[axis] < model.grid.cells[axis]))
      continue;
    const Side side{axis, target[axis] >= 0};
    const Type type = model.boundaries[side.number()].type;
    if (!exit) exit = {side};
    if (precedence(type) > precedence(model.boundaries[exit->side.number()].type))
      exit->side = side;
    exit->crossed[axis] = type;
  }
  return exit;
}

Arrival arrival_of(const Grid3& grid, const Cell3& cell, const Cell3& c, const Exit& exit) {
  Arrival arrival{cell, c};
  for (const int axis : {0, 1, 2}) {
    if (!exit.crossed[axis]) arrival.cell[axis] += c[axis];
    if (exit.crossed[axis] == Type::slip) arrival.c[axis] = -c[axis];
  }
  return {grid.wrapped(arrival.cell), arrival.c};
}

SideConditions describe_sides(const Model& model) {
  SideConditions sides{};
  const Directions directions = model.directions();
  for (int number = 0; number < model.sides(); ++number) {
    const Side side = Side::numbered(number);
    sides[number].rule = rule_of(model.boundaries[number]);
    sides[number].impedance = outlets_hold_their_pressures(model) ? 0 : 1 / sound_speed;
    for (int t = 0; t < directions.crossing(); ++t) {
      const auto direction = [&](int across) {
        return static_cast<std::uint8_t>(
            directions.of(slot_direction(model.dimensions(), side, t, across)));
      };
      sides[number].leaving[t] = direction(-side.inward());
      sides[number].entering[t] = direction(side.inward());
      sides[number].parallel[t] = direction(0);
    }
  }
  return sides;
}

std::vector<SideCell> find_side_cells(const Model& model, const SolidMask& solid, const Slab& slab,
                                      const std::array<bool, 6>& listed) {
  const Perimeter perimeter(model.grid);
  std::vector<SideCell> cells;
  for (int number = 0; number < model.sides(); ++number) {
    if (!listed[number]) continue;
    const Side side = Side::numbered(number);
    perimeter.cells(side).for_each([&](const Cell3& cell) {
      if (slab.holds(cell[1]) && !solid(cell))
        cells.push_back({cell, perimeter.index(side, cell), std::uint8_t(number)});
    });
  }
  return cells;
}

std::vector<SideLink> find_side_links(const Model& model, const SolidMask& solid,
                                      std::span<const SideCell> cells) {
  const SideConditions sides = describe_sides(model);
  const Directions directions = model.directions();
  std::vector<SideLink> links;
  links.reserve(cells.size() * directions.crossing());
  for (const SideCell& cell : cells) {
    for (const std::uint8_t q : std::span(sides[cell.side].entering).first(directions.crossing())) {
      const std::optional<Exit> exit =
          find_exit(model, cell.at, directions[directions.opposite(q)]);
      if (!exit || exit->side.number() != cell.side) continue;
      links.push_back(
          {cell.at, source_slot(model, solid, cell.at, directions[q], *exit), q, cell.side});
    }
  }
  return links;
}

}  // namespace wakeline::lattice
