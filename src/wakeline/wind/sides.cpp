#include "wakeline/wind/sides.hpp"

#include <numeric>

#include "wakeline/wind/tables.hpp"

namespace wakeline::wind {
namespace {

using Type = Boundary::Type;

/// `value(point, ground)` at a grid's points on a side.
template <class Function>
std::vector<double> on_side(const Mesh& mesh, Side side, int grid, const Function& value) {
  const MeshView view = mesh.view();
  std::vector<double> values;
  side_cells(mesh, side, 0).for_each([&](Cell3 cell) {
    if (side.high) cell[side.axis] = mesh.grid().cells[side.axis];
    const double ground = view.ground_under(grid, cell[x], cell[y]);
    Vec3 point = view.position(grid, cell);
    const double low_side = side.axis == z ? ground : 0;
    point[side.axis] = side.high ? mesh.size()[side.axis] : low_side;
    values.push_back(value(point, ground, cell));
  });
  return values;
}

}  // namespace

std::vector<double> side_velocity(const Model& model, Side side, int component, double time) {
  const Boundary& boundary = model.boundaries[side.number()];
  const double ramp = boundary.ramp_factor(time);
  return on_side(model.mesh, side, component, [&](const Vec3& point, double ground, const Cell3&) {
    // Faces on the ground take no part, and a log law has no value there.
    if (component == z && side.axis != z && !model.mesh.grid().periodic[z] && point.z() == ground) {
      return 0.0;
    }
    return ramp * boundary.velocity[component].at(point, time, ground);
  });
}

std::vector<double> side_weights(const Model& model, Side side) {
  const std::vector<Level<double>> levels = Tables<double>::levels(model);
  return on_side(model.mesh, side, side.axis, [&](const Vec3&, double ground, const Cell3& cell) {
    const Level<double>& level = levels[cell[z] + ghost_layers];
    return side.inward() * (side.axis == z
                                ? level.face.density
                                : model.mesh.view().squash(ground) *
                                      (level.cell.mass + level.cell.mass_lapse * ground));
  });
}

Sides::Sides(const Subdomain& subdomain, InflowSource inflow)
    : subdomain_(subdomain), model_(subdomain.part().model), inflow_(std::move(inflow)) {
  for (int number = 0; number < 6; ++number) {
    const Side side = Side::numbered(number);
    const Boundary& given = model_.boundaries[number];
    const bool is_open = given.type == Type::inlet || given.type == Type::outlet;
    for (int c = 0; c < 3; ++c) {
      if (c == side.axis && is_open) {
        tables_.push_back({side, Field(c), {}, {}, side_weights(model_, side)});
      } else if (c != side.axis && (given.is_recorded || !given.velocity[c].is_zero())) {
        tables_.push_back({side, Field(c)});
      }
    }
    if (given.type == Type::inlet && model_.atmosphere.carries_heat) {
      tables_.push_back({side, Field::temperature});
    }
  }
}

bool Sides::takes_up_imbalance(const Table& table) const {
  return !table.weights.empty() && (is_outlet(table) || !model_.has(Type::outlet));
}

bool Sides::changes(const Table& table) const {
  if (is_outlet(table) || boundary(table).changes_in_time()) return true;
  return takes_up_imbalance(table) &&
         std::ranges::any_of(model_.boundaries, &Boundary::changes_in_time);
}

void Sides::start() {
  for (Table& table : tables_) {
    if (is_outlet(table)) table.last = inside(table);
  }
  evaluate(0, true);
  balance();
  for (Table& table : tables_) table.first = table.last;
  for (const Table& table : tables_) send(table);
}

void Sides::resume(double time) {
  evaluate(time, true);
  if (!model_.has(Type::outlet)) balance();
  for (Table& table : tables_) table.first = table.last;
  for (const Table& table : tables_) send(table);
}

void Sides::prepare(double time) {
  if (std::ranges::none_of(tables_, [&](const Table& table) { return changes(table); })) return;
  for (Table& table : tables_) {
    if (changes(table)) table.first = table.last;
    if (is_outlet(table)) convect(table);
  }
  evaluate(time, false);
  balance();
  for (const Table& table : tables_) {
    if (changes(table)) send(table);
  }
}

void Sides::evaluate(double time, bool all) {
  const Atmosphere& air = model_.atmosphere;
  InflowPlane recorded = inflow_ ? inflow_(time) : InflowPlane{};
  for (Table& table : tables_) {
    if (is_outlet(table) || !(all || changes(table))) continue;
    if (boundary(table).is_recorded && !recorded[int(table.field)].empty()) {
      table.last = std::move(recorded[int(table.field)]);
    } else if (table.field == Field::temperature) {
      table.last = on_side(model_.mesh, table.side, centers, [&](const Vec3& point, double, auto&) {
        return air.base_temperature(point.z());
      });
    } else {
      table.last = side_velocity(model_, table.side, int(table.field), time);
    }
    if (table.field != Field::temperature) continue;
    const double reference = air.reference_temperature();
    for (double& value : table.last) value -= reference;
  }
}

std::vector<double> Sides::inside(const Table& outlet) const {
  const int axis = outlet.side.axis;
  const int face = outlet.side.high ? model_.mesh.grid().cells[axis] - 1 : 1;
  return subdomain_.gather(outlet.field, model_.mesh.cells().layer(axis, face));
}

/// du/dt + U du/dn = 0, with U the outlet's mean speed.
void Sides::convect(Table& outlet) const {
  const Mesh& mesh = model_.mesh;
  double flow = 0, area = 0;
  for (std::size_t n = 0; n < outlet.last.size(); ++n) {
    flow += std::abs(outlet.weights[n] * outlet.last[n]);
    area += std::abs(outlet.weights[n]);
  }
  const double distance = outlet.side.axis == z
                              ? mesh.tier(outlet.side.high ? mesh.grid().cells[z] - 1 : 0).thickness
                              : mesh.grid().spacing;
  const double courant = std::min(flow / area * model_.time_step / distance, 1.0);
  const std::vector<double> upstream = inside(outlet);
  for (std::size_t n = 0; n < upstream.size(); ++n) {
    outlet.last[n] += courant * (upstream[n] - outlet.last[n]);
  }
}

/// The outlets take up the difference evenly. With none, it is the inlets' discretisation error.
void Sides::balance() {
  double inflow = 0, area = 0;
  for (const Table& table : tables_) {
    inflow +=
        std::inner_product(table.weights.begin(), table.weights.end(), table.last.begin(), 0.0);
    if (!takes_up_imbalance(table)) continue;
    area += std::abs(std::accumulate(table.weights.begin(), table.weights.end(), 0.0));
  }
  for (Table& table : tables_) {
    if (!takes_up_imbalance(table)) continue;
    for (double& value : table.last) value -= table.side.inward() * inflow / area;
  }
}

void Sides::send(const Table& table) const {
  const MeshView mesh = model_.mesh.view();
  const Block cells = side_cells(model_.mesh, table.side, 0);
  const Block padded = side_cells(model_.mesh, table.side, ghost_layers);
  std::vector<double> first(padded.count()), last(padded.count());
  padded.for_each([&](const Cell3& cell) {
    const auto from =
        cells.place({mesh.folded<x>(cell[x]), mesh.folded<y>(cell[y]), mesh.folded<z>(cell[z])});
    first[padded.place(cell)] = table.first[from];
    last[padded.place(cell)] = table.last[from];
  });
  subdomain_.backend().set_side(table.side, table.field, first, last);
}

InflowPlane Sides::plane_at_x_min() const {
  const Block all = model_.mesh.cells();
  InflowPlane plane;
  for (int n = 0; n < (model_.atmosphere.carries_heat ? 4 : 3); ++n) {
    plane[n] = subdomain_.gather(Field(n), all.layer(x, 0));
    if (n == x) continue;
    const double offset = n == centers ? model_.atmosphere.reference_temperature() : 0;
    const std::vector<double> ghosts = subdomain_.gather(Field(n), all.layer(x, -1));
    for (std::size_t at = 0; at < ghosts.size(); ++at) {
      plane[n][at] = (plane[n][at] + ghosts[at]) / 2 + offset;
    }
  }
  return plane;
}

void Sides::persist(Archive& archive) {
  for (Table& table : tables_) {
    if (is_outlet(table)) archive(table.last);
  }
}

}  // namespace wakeline::wind
