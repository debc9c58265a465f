#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "support/meshes.hpp"
#include "wakeline/core/random.hpp"
#include "wakeline/core/statistics.hpp"

namespace wakeline::lattice::test {
namespace {

Model stream_in_space(const Cell3& cells, double viscosity = 0.05) {
  Model model = box_in_space(cells, Type::periodic, viscosity);
  model.initial_velocity = velocity("0.05");
  return model;
}

constexpr Vec3 slanted_axis{2.0 / 7, -3.0 / 7, 6.0 / 7};

TEST(BodiesInSpace, GainTheMomentumThatTheFluidLoses) {
  for (const Walls walls : {Walls::central_linear, Walls::quadratic, Walls::stair_stepped}) {
    Model model = stream_in_space({20, 14, 15});
    model.collision = walls == Walls::quadratic ? Collision::cumulant : Collision::trt;
    model.walls = walls;
    add_solid(model, sphere(6, {19.2, 0.4, 14.1}));
    add_solid(model, Solid::box({0.3, 6, 7}).placed({9, 7, 7}, slanted_axis, 0.7));
    Solver solver(model, {});
    const Vec3 before = momentum_of(solver);
    Vec3 impulse;
    solver.advance(
        40, [&](const Readings& now) { impulse += now.bodies[0].force + now.bodies[1].force; });
    EXPECT_GT(impulse.x(), 10);
    EXPECT_LT(norm(before - momentum_of(solver) - impulse), 1e-9) << name(walls);
  }
}

TEST(BodiesInSpace, FeelTheSameLoadAcrossPeriodicEdges) {
  const Solid egg = Solid::ellipsoid({9, 5, 6});
  const Solid mesh = wakeline::test::solid_of(wakeline::test::box_facets({{}, {7, 3, 5}}));
  for (const Solid& shape : {egg, mesh}) {
    const auto load_at = [&](const Vec3& center) {
      Model model = stream_in_space({16, 14, 13});
      add_solid(model, shape.placed(center, slanted_axis, 0.6));
      return readings_after(model, 30).bodies[0];
    };
    const Readings::Load inside = load_at({8.2, 7.3, 6.4}), at_corner = load_at({15.2, 0.3, 12.4});
    EXPECT_GT(norm(inside.torque), 1e-2);
    EXPECT_LT(norm(at_corner.force - inside.force), 1e-10);
    EXPECT_LT(norm(at_corner.torque - inside.torque), 1e-9);
  }
}

TEST(BodiesInSpace, AMeshOfABoxFeelsTheBoxsLoad) {
  const auto load_on = [](const Solid& shape) {
    Model model = stream_in_space({16, 14, 13});
    add_solid(model, shape.placed({8.2, 7.3, 6.4}, slanted_axis, 0.6));
    return readings_after(model, 30).bodies[0];
  };
  const Readings::Load box = load_on(Solid::box({7, 3, 5}));
  const Readings::Load mesh =
      load_on(wakeline::test::solid_of(wakeline::test::box_facets({{}, {7, 3, 5}}, 3)));
  EXPECT_LT(norm(mesh.force - box.force), 1e-5 * norm(box.force));
  EXPECT_LT(norm(mesh.torque - box.torque), 1e-5 * norm(box.torque));
}

TEST(BodiesInSpace, ASymmetricFlowStaysSymmetric) {
  for (const Collision collision : collisions_in_space) {
    for (const int width : {12, 13}) {
      Model model = box_in_space({18, width, width}, width == 12 ? Type::wall : Type::slip, 0.015);
      model.collision = collision;
      model.walls = is_central(collision) ? Walls::quadratic : Walls::central_linear;
      model.initial_velocity = velocity("0.04");
      set_sides(model, 0, {.type = Type::inlet, .velocity = velocity("0.04")}, {Type::outlet});
      const Vec3 center{7, width / 2.0, width / 2.0};
      add_solid(model, width == 12 ? sphere(6, center) : Solid::box({4, 5, 5}).placed(center));
      Solver solver(model, {});
      ASSERT_TRUE(solver.advance(60));
      const std::vector<CellFlow> flows = cells_of(solver);
      const Block cells = all_cells(model.grid);
      // Where two damping walls meet, the first of them takes the links of their edge.
      const bool edges_favour_y = width == 12 && model.damps_at_walls();
      double largest = 0;
      cells.for_each([&](const Cell3& cell) {
        const auto [x, y, z] = cell;
        const auto [u, v, w] = flows[cells.place(cell)].velocity.components;
        const auto off = [&](const Cell3& image, const Vec3& wanted) {
          return norm(flows[cells.place(image)].velocity - wanted);
        };
        largest = larger_or_nan(largest, off({x, width - 1 - y, z}, {u, -v, w}) +
                                             off({x, y, width - 1 - z}, {u, v, -w}) +
                                             (edges_favour_y ? 0 : off({x, z, y}, {u, w, v})));
      });
      // Links graze the box's edges, and are cut there only to within the surfaces' tolerance.
      const double rounding = width == 12 ? 1e-12 : limits::surface_tolerance;
      EXPECT_LT(largest, rounding) << name(collision) << ", " << width;
      const Readings::Load& load = solver.readings().bodies[0];
      EXPECT_GT(std::abs(load.force.x()), 1e-2);
      EXPECT_LT(std::hypot(load.force.y(), load.force.z()) + norm(load.torque),
                std::max(rounding, 1e-10));
    }
  }
}

TEST(BodiesInSpace, CutByTwoSlipWallsFeelAQuarterOfTheDrag) {
  for (const Walls walls : {Walls::interpolated, Walls::central_linear, Walls::quadratic}) {
    Model whole = stream_in_space({16, 14, 14});
    whole.walls = walls;
    whole.collision = walls == Walls::quadratic ? Collision::cumulant : Collision::trt;
    Model quarter = whole;
    quarter.grid.cells = {16, 7, 7};
    for (const int axis : {1, 2}) set_sides(quarter, axis, {Type::slip}, {Type::slip});
    add_solid(whole, sphere(7.3, {8.1, 7, 7}));
    add_solid(quarter, sphere(7.3, {8.1, 0, 7}));
    const double drag = readings_after(whole, 50).bodies[0].force.x();
    EXPECT_NEAR(readings_after(quarter, 50).bodies[0].force.x() / drag, 0.25, 1e-10) << name(walls);
  }
}

TEST(BodiesInSpace, ThinnerThanACellAreWatertight) {
  const Solid mesh = wakeline::test::solid_of({{Vec3{-40, -20, 0}, {40, -20, 0}, {0, 40, 0}}});
  for (const Solid& sheet : {Solid::box({40, 40, 0.01}), mesh}) {
    Model model = box_in_space({9, 8, 16}, Type::wall);
    model.boundaries[z_max].velocity = velocity("0.05");

    add_solid(model, sheet.placed({4, 4, 8}, slanted_axis, 0.5));
    Solver solver(model, {});
    solver.advance(outlet::delay);  // the mass correction, which serves both sides, has not begun
    ASSERT_NE(solver.readings().bodies[0].force, Vec3{});
    EXPECT_GT(solver.inspect(false).max_mach, 0.02);
    for (const CellFlow& below : solver.glance({{}, {9, 8, 4}}, {}))
      ASSERT_EQ(below.velocity, Vec3{});
  }
}

/// In a tank at rest.
Readings::Load buoyancy_of(const Solid& shape, const Vec3& gravity) {
  Model model = box_in_space({20, 20, 20}, Type::wall);
  model.gravity = gravity;
  add_solid(model, shape);
  return readings_after(model, 2).bodies[0];
}

TEST(BodiesInSpace, FeelArchimedesForce) {
  const Vec3 center{10.2, 9.9, 10.3}, gravity{1e-5, -2e-5, -4e-5};
  const double ball = std::numbers::pi / 6;
  const Solid mesh = wakeline::test::solid_of(wakeline::test::sphere_facets(center, 6, 24));
  for (const auto& [shape, volume] :
       {std::pair{sphere(12, center), ball * 12 * 12 * 12},
        {mesh, ball * 12 * 12 * 12},
        {Solid::ellipsoid({14, 8, 10}).placed(center, slanted_axis, 1), ball * 14 * 8 * 10},
        {Solid::box({11, 8, 9}).placed(center, slanted_axis, 1), 11 * 8 * 9}}) {
    const Readings::Load load = buoyancy_of(shape, gravity);
    EXPECT_LT(norm(load.force / volume + gravity), 0.01 * norm(gravity)) << volume;
    EXPECT_LT(norm(load.torque / volume), 0.05 * norm(gravity)) << volume;  // an arm, in cells
  }
}

TEST(BodiesInSpace, OnTheFloorAreBuoyedUpByTheirWetPart) {
  constexpr double g = 1e-5;
  for (const auto& [shape, volume] :
       {std::pair{sphere(14, {10.2, 9.9, 0}), std::numbers::pi / 12 * 14 * 14 * 14},
        {Solid::box({10, 8, 6}).placed({10, 10, 3}), 10 * 8 * 6}}) {
    EXPECT_LT(norm(buoyancy_of(shape, {0, 0, -g}).force / (g * volume) - Vec3{0, 0, 1}), 0.01)
        << volume;
  }
}

TEST(BodiesInSpace, OnTheFloorDoNotFeelAUniformPressure) {
  Model model = box_in_space({14, 14, 10}, Type::wall);
  add_solid(model, sphere(8, {7.2, 6.9, 1}));
  Solver solver(model, {});
  solver.start_from([&](int, Backend::Row& row) {
    row.resize(solver.subdomain().row_size());
    for_each_cell(row, 3, [](std::size_t, auto& f) {
      for (int q = 0; q < std::ssize(f); ++q) f[q] = 0.03 * D3Q27::weight(q);
    });
  });
  solver.advance(3);
  EXPECT_NEAR(solver.inspect(false).mean_density, 1.03, 1e-12);
  EXPECT_LT(norm(solver.readings().bodies[0].force), 1e-9);
}

constexpr Vec3 shell_center{11.1, 10.8, 11.2};

/// A sphere of radius 5 in a hollow one of radius 10.
Model spheres_in_one_another() {
  Model model = box_in_space({22, 22, 22}, Type::wall, 0.2);
  model.walls = Walls::central_linear;
  add_solid(model, sphere(10, shell_center)).axis = slanted_axis;
  add_solid(model, sphere(20, shell_center)).hollow = true;
  return model;
}

TEST(BodiesInSpace, ASpinningSphereFeelsTheExactTorque) {
  Model model = spheres_in_one_another();
  model.bodies[0].angular_velocity = 0.001;
  const Readings readings = readings_after(model, 200);
  const double exact = 8 * std::numbers::pi * 0.2 * 0.001 * 125 * 1000 / (1000 - 125);
  EXPECT_LT(norm(readings.bodies[0].torque / exact + slanted_axis), 0.02);
  EXPECT_LT(norm(readings.bodies[1].torque / exact - slanted_axis), 0.02);
}

TEST(BodiesInSpace, ASurfaceVelocityCanStandForASpin) {
  Model spinning = spheres_in_one_another(), sliding = spinning;
  spinning.bodies[0].angular_velocity = 0.007;
  sliding.bodies[0].surface_velocity = velocity("-0.003 * (z - 11.2) - 0.006 * (y - 10.8)",
                                                "0.006 * (x - 11.1) - 0.002 * (z - 11.2)",
                                                "0.002 * (y - 10.8) + 0.003 * (x - 11.1)");
  const Vec3 torque = readings_after(spinning, 30).bodies[0].torque;
  EXPECT_LT(norm(readings_after(sliding, 30).bodies[0].torque - torque), 0.01 * norm(torque));
}

TEST(BodiesInSpace, ASurfaceVelocitySuppliesItsNetFlow) {
  Model model = box_in_space({18, 18, 18});
  Body& body = add_solid(model, sphere(12, {9.1, 8.8, 9.2}));
  body.surface_velocity = velocity("1e-3 * (x - 9.1)", "1e-3 * (y - 8.8)", "1e-3 * (z - 9.2)");
  EXPECT_NEAR(readings_after(model, 1).inflow / (4 * std::numbers::pi * 36 * 6e-3), 1, 0.02);
  body.surface_velocity = velocity("0.04", "0.03", "-0.02");
  EXPECT_NEAR(readings_after(model, 1).inflow, 0, 1e-7);
}

template <class Field>
double probed(const ProbeSite& site, const Field& field) {
  double sum = 0;
  for (const auto& [cell, weight] : site.shares) sum += weight * field(center_of(cell));
  return sum;
}

Vec3 random_vector(int seed) {
  return {random_at({seed, 0}), random_at({seed, 1}), random_at({seed, 2})};
}

TEST(ProbesInSpace, ReadALinearFieldExactlyAnywhere) {
  Model model = box_in_space({8, 8, 8}, Type::wall);
  model.probes = {{"corner", {0, 8, 8}}, {"edge", {8, 3.3, 0}}, {"face", {2.2, 0, 5}}};
  for (int seed = 0; seed < 60; ++seed)
    model.probes.push_back({"inside", Vec3{4, 4, 4} + 4 * random_vector(seed)});
  const auto field = [](const Vec3& p) { return 1 + dot(p, {2, -3, 5}); };
  const Plan plan(model, {});
  for (std::size_t i = 0; i < model.probes.size(); ++i)
    EXPECT_NEAR(probed(plan.probes[i], field), field(model.probes[i].at), 1e-9) << i;
}

TEST(ProbesInSpace, ExtrapolateAQuadraticFieldToASurface) {
  Model model = box_in_space({22, 22, 22}, Type::wall);
  add_solid(model, sphere(12, shell_center));
  for (int seed = 0; seed < 30; ++seed)
    model.probes.push_back(
        {"on it", shell_center + 6 / norm(random_vector(seed)) * random_vector(seed)});
  const auto field = [](const Vec3& p) {
    return p.x() * (p.x() - 2 * p.y()) + p.z() * (0.5 * p.z() + p.y() - p.x());
  };
  const Plan plan(model, {});
  for (std::size_t i = 0; i < model.probes.size(); ++i)
    EXPECT_NEAR(probed(plan.probes[i], field), field(model.probes[i].at), 1e-7) << i;
}

TEST(ProbesInSpace, OnASurfaceMoveWithItAndInsideAreFlagged) {
  Model model = spheres_in_one_another();
  model.bodies[0].angular_velocity = 0.004;
  const Vec3 arm{0, 3, 4};
  model.probes = {{"on it", shell_center + arm}, {"in it", shell_center + 0.9 * arm}};
  Solver solver(model, {});
  solver.advance(2);
  EXPECT_LT(norm(solver.readings().probes[0].velocity - 0.004 * cross3(slanted_axis, arm)), 1e-12);
  EXPECT_EQ(solver.plan().probes[0].buried_in, std::nullopt);
  EXPECT_EQ(solver.plan().probes[1].buried_in, 0);
}

TEST(ProbesInSpace, AndSensorsAndScansReadAShearFlow) {
  for (const int axis : {0, 1, 2}) {
    Vec3 slope{1e-3, -2e-3, 3e-3}, along;
    slope[axis] = 0;
    along[axis] = 1;
    Model model = box_in_space({12, 11, 13});
    model.initial_velocity.components[axis] =
        Formula(fmt::format("{} * x + {} * y + {} * z", slope.x(), slope.y(), slope.z()), {});
    model.probes = {{"probe", {5.3, 6.9, 7.2}}};
    model.sensors = {{"sensor", {{2, 3, 4}, {9, 5, 10}}}};
    Solver solver(model, {});
    solver.advance(1);  // in which the jump at the domain's edge travels one cell
    const auto exact = [&](const Vec3& at) { return dot(slope, at) * along; };
    EXPECT_LT(norm(solver.readings().probes[0].velocity - exact(model.probes[0].at)), 1e-12);
    EXPECT_LT(norm(solver.readings().sensors[0].velocity - exact(model.sensors[0].region.center())),
              1e-12);
    const Block inner = all_cells(model.grid).grown(-2);
    const std::vector<CellFlow> flows = solver.flows_in(inner);
    ASSERT_EQ(std::ssize(flows), inner.count());
    inner.for_each([&](const Cell3& cell) {
      ASSERT_LT(norm(flows[inner.place(cell)].velocity - exact(center_of(cell))), 1e-14);
      ASSERT_LT(norm(flows[inner.place(cell)].vorticity - cross3(slope, along)), 1e-14);
    });
  }
}

}  // namespace
}  // namespace wakeline::lattice::test
