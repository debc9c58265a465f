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
    point[side.axis] = side.high ? mesh.bounds().high[side.axis] : low_side;
    values.push_back(value(point, ground, cell));
  });
  return values;
}

double weighted_mean(const std::vector<double>& weights, const std::vector<double>& values) {
  return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0) /
         std::accumulate(weights.begin(), weights.end(), 0.0);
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
                                : model.mesh.view().jacobian(ground) *
                                      (level.cell.mass + level.cell.mass_lapse * ground));
  });
}

Sides::Sides(const Subdomain& subdomain, InflowSource inflow)
    : subdomain_(subdomain), model_(subdomain.part().model), inflow_(std::move(inflow)) {
  for (int number = 0; number < 6; ++number) {
    const Side side = Side::numbered(number);
    const Boundary& given = model_.boundaries[number];
    const bool is_open = given.type == Type::inlet || given.type == Type::outlet;
    const bool takes_ambient = given.type == Type::outlet && model_.has_ambient_wind();
    for (int c = 0; c < 3; ++c) {
      const bool is_given =
          given.is_recorded || !given.velocity[c].is_zero() || (takes_ambient && c != z);
      if (c == side.axis && is_open) {
        add_table(side, Field(c), side_weights(model_, side));
      } else if (c != side.axis && is_given) {
        add_table(side, Field(c));
      }
    }
    if ((given.type == Type::inlet || takes_ambient) && model_.atmosphere.carries_heat) {
      add_table(side, Field::temperature);
    }
  }
}

void Sides::add_table(Side side, Field field, std::vector<double> weights) {
  Table& table = tables_.emplace_back(Table{side, field, std::move(weights)});
  const bool crosses = !table.weights.empty();
  table.is_outflow = crosses && is_on_outlet(table);
  table.takes_up_imbalance = table.is_outflow || (crosses && !model_.has(Type::outlet));
  const bool follows_others = table.takes_up_imbalance || is_on_outlet(table);
  table.changes =
      table.is_outflow || boundary(table).changes_in_time() ||
      (follows_others && std::ranges::any_of(model_.boundaries, &Boundary::changes_in_time));
}

void Sides::start() {
  evaluate(0, true);
  for (Table& table : tables_) {
    if (!table.is_outflow) continue;
    table.values = subdomain_.gather(table.field, faces_inside(model_.mesh, table.side));
    if (ambient_.empty()) continue;
    const double lacking = ambient_flow(table) - weighted_mean(table.weights, table.values);
    for (double& value : table.values) value += lacking;
  }
  subdomain_.backend().start_sides(tables_, true);
  outflows_are_stale_ = true;
}

void Sides::resume(double time) {
  fetch_outflows();
  evaluate(time, true);
  subdomain_.backend().start_sides(tables_, !model_.has(Type::outlet));
}

void Sides::prepare(double time) {
  if (std::ranges::none_of(tables_, &Table::changes)) return;
  const std::vector<Vec2> ambient_at_start = ambient_;
  for (Table& table : tables_) {
    if (table.is_outflow) table.gust = -ambient_flow(table);
  }
  evaluate(time, false);
  for (Table& table : tables_) {
    if (!table.is_outflow) continue;
    // A change in the whole inflow reaches the outlets at once, as the air is incompressible.
    table.gust += ambient_flow(table);
    if (subdomain_.ranks().count() == 1) continue;
    table.inside = subdomain_.gather(table.field, faces_inside(model_.mesh, table.side));
  }
  subdomain_.backend().advance_sides(tables_, ambient_at_start);
  outflows_are_stale_ = true;
}

void Sides::fetch_outflows() {
  if (!std::exchange(outflows_are_stale_, false)) return;
  for (int n = 0; n < std::ssize(tables_); ++n) {
    if (tables_[n].is_outflow) tables_[n].values = subdomain_.backend().side_values(n);
  }
}

void Sides::evaluate(double time, bool all) {
  const Atmosphere& air = model_.atmosphere;
  InflowPlane plane = inflow_ ? inflow_(time) : InflowPlane{};
  PlaneFields& recorded = plane.fields;
  precursors_force_ = plane.driving.in(model_);
  for (Table& table : tables_) {
    const bool is_ambient = is_on_outlet(table) && table.field != Field::temperature;
    if (is_ambient || !(all || table.changes)) continue;
    if (boundary(table).is_recorded && !recorded[int(table.field)].empty()) {
      table.values = std::move(recorded[int(table.field)]);
    } else if (table.field == Field::temperature) {
      table.values = on_side(
          model_.mesh, table.side, centers,
          [&](const Vec3& point, double, auto&) { return air.base_temperature(point.z()); });
    } else {
      table.values = side_velocity(model_, table.side, int(table.field), time);
    }
    if (table.field != Field::temperature) continue;
    const double reference = air.reference_temperature();
    for (double& value : table.values) value -= reference;
  }
  if (model_.has_ambient_wind() && model_.has(Type::outlet)) follow_inlets(all);
}

/// A field's mean at each level, over the inlets on the four upright sides.
std::vector<double> Sides::inlets_mean(Field field) const {
  std::vector<double> means(model_.mesh.grid().cells[z]);
  double columns = 0;
  for (int number = 0; number < 4; ++number) {
    if (model_.boundaries[number].type != Type::inlet) continue;
    columns += model_.mesh.grid().cells[1 - Side::numbered(number).axis];
  }
  for (const Table& table : tables_) {
    if (table.field != field || table.side.axis == z || boundary(table).type != Type::inlet)
      continue;
    const Block cells = side_cells(model_.mesh, table.side, 0);
    cells.for_each(
        [&](const Cell3& at) { means[at[z]] += table.values[cells.place(at)] / columns; });
  }
  return means;
}

/// Sets the ambient wind, and the values of air that enters through the outlets, to the inlets'
/// means. Without recorded inflow planes, that air keeps the base state's temperature.
void Sides::follow_inlets(bool all) {
  if (!all && std::ranges::none_of(model_.boundaries, &Boundary::changes_in_time)) return;
  const std::array means{inlets_mean(Field::u), inlets_mean(Field::v), std::vector<double>(),
                         inlets_mean(Field::temperature)};
  ambient_.resize(means[x].size());
  for (std::size_t k = 0; k < ambient_.size(); ++k) ambient_[k] = {means[x][k], means[y][k]};
  for (Table& table : tables_) {
    if (!is_on_outlet(table) || table.is_outflow) continue;
    if (table.field == Field::temperature && !inflow_) continue;
    const std::vector<double>& mean = means[int(table.field)];
    const bool is_top = table.side.axis == z && table.side.high;
    table.values.clear();
    side_cells(model_.mesh, table.side, 0).for_each([&](const Cell3& at) {
      table.values.push_back(is_top ? mean.back() : mean[at[z]]);
    });
  }
}

/// The ambient wind's mean velocity across an outlet.
double Sides::ambient_flow(const Table& outlet) const {
  if (ambient_.empty() || outlet.side.axis == z) return 0;
  std::vector<double> across;
  side_cells(model_.mesh, outlet.side, 0).for_each([&](const Cell3& at) {
    across.push_back(ambient_[at[z]][outlet.side.axis]);
  });
  return weighted_mean(outlet.weights, across);
}

PlaneFields Sides::plane_at_x_min() const {
  const Block all = model_.mesh.cells();
  PlaneFields plane;
  for (int n = 0; n < model_.carried_fields(); ++n) {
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
  fetch_outflows();
  for (Table& table : tables_) {
    if (table.is_outflow) archive({{"outlet", table.values}});
  }
}

}  // namespace wakeline::wind
