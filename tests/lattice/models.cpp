#include "lattice/models.hpp"

#include <fmt/format.h>

namespace wakeline::lattice::test {

VectorFormula velocity(const std::string& x, const std::string& y, const std::string& z) {
  return {{Formula(x, {}), Formula(y, {}), Formula(z, {})}};
}

Model periodic_box(int columns, int rows, double viscosity) {
  return {.grid = in_space(Grid2{{columns, rows}, 1, {true, true}}),
          .precision = Precision::float64,
          .viscosity = viscosity,
          .reference_speed = 0.05,
          .lattice_speed = 0.05};
}

Model closed_box(int columns, int rows, Type type, double viscosity) {
  Model model = periodic_box(columns, rows, viscosity);
  set_sides(model, 0, {type}, {type});
  set_sides(model, 1, {type}, {type});
  return model;
}

Model channel(int columns, int rows, double viscosity) {
  Model model = closed_box(columns, rows, Type::wall, viscosity);
  const VectorFormula parabola = velocity(fmt::format("0.2 * y/{0} * (1 - y/{0})", rows));
  set_sides(model, 0, {.type = Type::inlet, .velocity = parabola}, {Type::outlet});
  return model;
}

void set_sides(Model& model, int axis, const Boundary& low, const Boundary& high) {
  model.grid.periodic[axis] = low.type == Type::periodic;
  model.boundaries[Side{axis, false}.number()] = low;
  model.boundaries[Side{axis, true}.number()] = high;
}

Body& add_body(Model& model, const Shape& shape, Vec2 center, double degrees) {
  model.bodies.push_back(
      {fmt::format("body{}", model.bodies.size()), shape.placed({center, radians(degrees)})});
  return model.bodies.back();
}

Motion& set_moving(Body& body, double max_offset) {
  const DofVector most{max_offset, max_offset, INFINITY, body.shape.is_endless() ? 0 : max_offset};
  return body.motion.emplace(Motion{.pivot = body.shape.center(),
                                    .bulk = measure_bulk(body.shape, body.shape.bounds()),
                                    .range = {-most, most}});
}

Motion& set_free(const Model& model, Body& body, double ratio) {
  Motion& motion = set_moving(body, INFINITY);
  motion.springs.fill(Motion::Spring{});
  motion.mass = ratio * model.density * motion.bulk.volume;
  motion.center_of_mass = motion.pivot;
  motion.inertia = motion.bulk.inertia(motion.mass, {});
  return motion;
}

Model busy_model(bool periodic_in_y) {
  Model model = channel(75, 141, 0.02);
  model.precision = Precision::float32;
  model.change_metrics = true;
  model.boundaries[x_min].velocity = velocity("0.04 + 0.01 * sin(t/9 + y/7)", "0.005 * cos(t/5)");
  model.boundaries[x_min].ramp = 20;
  model.initial_velocity = velocity("0.03", "0.01 * sin(x/5)");
  if (periodic_in_y) {
    set_sides(model, 1, {}, {});
  } else {
    set_sides(model, 1, {Type::slip}, {.type = Type::wall, .velocity = velocity("0.02")});
  }
  add_body(model, Shape::circle(17), {25.3, 70.1}).angular_velocity = 0.003;
  add_body(model, Shape::rectangle({0.3, 40}), {50, 40}, 20);
  add_body(model, Shape::ellipse({16, 9}), {30, 1}, 30);
  model.probes = {{"open", {60.2, 70.5}}, {"surface", {25.3, 78.6}}, {"edge", {75, 140.9}}};
  model.forces = {{plane_region({5, 90.5}, {40.2, 120}), {1e-5, -2e-5}}};
  return model;
}

Model moving_model(bool periodic_in_y) {
  Model model = channel(64, 200, 0.03);
  model.precision = Precision::float32;
  model.change_metrics = true;
  model.initial_velocity = velocity("0.03", "0.02 * sin(x/9)");
  if (periodic_in_y) set_sides(model, 1, {}, {});

  Motion& sprung = set_moving(add_body(model, Shape::ellipse({14, 7}), {20, 16.5}, 10), 5);
  sprung.mass = 60;
  sprung.inertia[2][2] = 1500;
  sprung.center_of_mass = sprung.pivot + Vec3{1, 0, 0};
  sprung.springs = {Motion::Spring{0.5}, Motion::Spring{0.2, 0.1, 1, 0.06}, Motion::Spring{2}};

  Body& towed = add_body(model, Shape::polygon({{{-7, -2}, {8, 0}, {-7, 2}}}), {30, 130});
  towed.angular_velocity = 0.005;
  set_moving(towed, 12).paths[Dof::y] = [](double t) { return 12 * std::sin(t / 150); };

  add_body(model, Shape::circle(12), {50, 20}).jets = {
      {"jet", 1, 0.8, Formula("0.05 * sin(t/9)", {})}};
  model.probes = {{"in a band", {30.5, 137}}};
  model.sensors = {{"wake", plane_region({40.5, 60}, {50, 105.5})}};
  return model;
}

Model box_in_space(const Cell3& cells, Type sides, double viscosity) {
  Model model = periodic_box(cells[0], cells[1], viscosity);
  model.grid.cells = cells;
  for (const int axis : {0, 1, 2}) set_sides(model, axis, {sides}, {sides});
  return model;
}

Solid sphere(double diameter, const Vec3& center) {
  return Solid::ellipsoid(diameter * Vec3{1, 1, 1}).placed(center);
}

Body& add_solid(Model& model, const Solid& shape) {
  model.bodies.push_back({fmt::format("body{}", model.bodies.size()), shape});
  return model.bodies.back();
}

Model moving_space(bool periodic) {
  Model model = box_in_space({18, 70, 66}, periodic ? Type::periodic : Type::wall, 0.002);
  if (!periodic) set_sides(model, 2, {Type::wall}, {Type::slip});
  model.precision = Precision::float32;
  model.change_metrics = true;
  model.collision = Collision::cumulant;
  model.walls = Walls::quadratic;
  model.gravity = {0, 0, -1e-4};
  model.initial_velocity = velocity("0.01 * cos(z/3)", "0.04 * sin(x/6)", "0.02 * sin(y/5)");
  const double corner = periodic ? 1 : 9;
  Body& grain = add_solid(model, Solid::ellipsoid({9, 7, 5}).placed(
                                     {9, corner, periodic ? corner : 52}, {0.6, 0, 0.8}, 1));
  set_free(model, grain, 0.7).springs[Dof::angle]->initial_velocity = 0.02;
  Body& paddle = add_solid(model, Solid::box({9, 0.3, 9}).placed({9, 30.2, 63}));
  paddle.angular_velocity = 0.02;
  set_moving(paddle, 0);
  model.probes = {{"in its way", {11, 31.5, 62}}};
  return model;
}

Model busy_space(int axis, bool periodic, Collision collision) {
  Model model = box_in_space({11, 33, 43}, Type::periodic, 0.016);
  model.precision = Precision::float32;
  model.change_metrics = true;
  model.collision = collision;
  model.walls = is_central(collision) ? Walls::quadratic : Walls::central_linear;
  model.initial_velocity = velocity("0.01 * cos(z/3)", "0.01 * sin(x/2)", "0.01 * sin(y/5)");

  Boundary inlet{.type = Type::inlet, .velocity = velocity("0.004", "0.003", "-0.002"), .ramp = 9};
  inlet.velocity.components[axis] = Formula("0.03 + 0.01 * sin(t/9 + x/2 + y/7 + z/5)", {});
  Boundary belt{.type = Type::wall};
  belt.velocity.components[axis] = 0.02;
  set_sides(model, axis, inlet, {Type::outlet, is_central(collision)});
  if (!periodic) {
    set_sides(model, (axis + 1) % 3, {Type::slip}, belt);
    set_sides(model, (axis + 2) % 3, {Type::wall}, {Type::slip});
  }

  const Vec3 slant{0.6, 0, 0.8};
  Body& ball = add_solid(model, sphere(7, {5.3, 16.1, 15.8}));
  ball.angular_velocity = 0.003;
  ball.axis = slant;
  add_solid(model, Solid::box({4, 0.3, 14}).placed({5, 25, 31}, slant, 0.5));
  add_solid(model, Solid::ellipsoid({6, 8, 9}).placed({6, 1, 42}, slant, 1));
  model.probes = {
      {"open", {8.2, 9.5, 31.9}}, {"surface", {5.3, 16.1, 19.3}}, {"corner", {11, 32.9, 0}}};
  model.sensors = {{"wake", {{2, 20, 10.5}, {9, 24, 35}}}};
  model.forces = {{{{2, 5.5, 12.2}, {8.2, 12, 36}}, {1e-5, -2e-5, 3e-5}}};
  return model;
}

std::vector<CellFlow> cells_of(const Solver& solver) {
  return solver.glance(Window3::of(all_cells(solver.model().grid)), solver.hydrostatic());
}

Box3 plane_region(Vec2 low, Vec2 high) { return {in_space(low), in_space(high, 1)}; }

std::vector<FlowRow> flow_of(const Solver& solver) {
  std::vector<FlowRow> rows;
  for (int y = 0; y < solver.model().grid.cells[1]; ++y) {
    FlowRow& row = rows.emplace_back(FlowRow{y});
    for (const CellFlow& cell : solver.flows_in(all_cells(solver.model().grid).layer(1, y))) {
      row.ux.push_back(cell.velocity.x());
      row.uy.push_back(cell.velocity.y());
      row.pressure.push_back(cell.pressure);
      row.vorticity.push_back(cell.vorticity.z());
      row.solid.push_back(cell.is_solid ? 1 : 0);
    }
  }
  return rows;
}

Readings readings_after(const Model& model, int steps) {
  Solver solver(model, {.threads = 1});
  solver.advance(steps);
  return solver.readings();
}

Vec3 momentum_of(const Solver& solver) {
  Vec3 total;
  Backend::Row row;
  for (int y = 0; y < solver.model().grid.cells[1]; ++y) {
    solver.subdomain().read_row(y, row);
    for_each_cell(row, solver.model().dimensions(),
                  [&](std::size_t, const auto& f) { total += to_vec(moments(f).momentum); });
  }
  return total;
}

double mass_of(const Solver& solver) {
  double cells = 0, excess = 0;
  for (const FlowRow& row : flow_of(solver)) {
    cells += double(std::ranges::count(row.solid, 0));
    for (const double pressure : row.pressure) excess += 3 * pressure;
  }
  return cells + excess;
}

std::vector<double> numbers_of(Readings readings) {
  std::vector<double> all;
  for (const auto& [name, numbers] : Archive::save(readings))
    all.insert(all.end(), numbers.begin(), numbers.end());
  return all;
}

}  // namespace wakeline::lattice::test
