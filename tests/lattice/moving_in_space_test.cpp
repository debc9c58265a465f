#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "support/meshes.hpp"

namespace wakeline::lattice::test {
namespace {

using wakeline::test::box_facets, wakeline::test::solid_of, wakeline::test::sphere_facets;

const Vec3 middle{13.3, 12.1, 11.6}, slant = Vec3{1, 2, 2} / 3;

/// A square with no thickness, across x.
Solid sheet(double x, Vec2 low, Vec2 high) {
  const Vec3 a{x, low.x(), low.y()}, b{x, high.x(), low.y()}, c{x, high.x(), high.y()},
      d{x, low.x(), high.y()};
  return solid_of({{a, b, c}, {a, c, d}});
}

/// An ellipsoid, a thin prism, a mesh, a mesh with a hole, and a sheet.
Solid assorted(int kind) {
  if (kind == 0) return Solid::ellipsoid({11, 8, 6}).placed(middle, slant, 0.4);
  if (kind == 1) return Solid::prism(Shape::ellipse({11, 8}), 0.4).placed(middle, slant, 1);
  if (kind == 2) return solid_of(sphere_facets(middle, 5, 4));
  if (kind == 4) return sheet(13.3, {8, 7}, {16, 16});
  auto facets = box_facets(Box3{middle, middle}.grown(3.7), 8);
  facets.erase(facets.begin() + 54);
  return solid_of(facets);
}

Model stream_in_space() {
  Model model = box_in_space({26, 24, 23}, Type::periodic, 0.03);
  model.initial_velocity = velocity("0.03", "0.01 * sin(x/4)", "0.01 * cos(y/3)");
  model.walls = Walls::central_linear;
  return model;
}

class MovingInSpace : public testing::TestWithParam<int> {};

/// It crosses the periodic corner as it turns. The stored populations of solid cells read as zero,
/// so the balance also shows that the mask follows it.
TEST_P(MovingInSpace, LedgersClose) {
  Model model = stream_in_space();
  Body& body = add_solid(model, assorted(GetParam()).shifted({11, 10, -10}));
  body.axis = slant;
  body.angular_velocity = 0.008;
  Motion& motion = set_moving(body, 100);
  motion.paths[Dof::x] = [](double t) { return 0.07 * t; };
  motion.paths[Dof::y] = [](double t) { return 0.08 * t; };
  motion.paths[Dof::z] = [](double t) { return -0.09 * t; };
  Solver solver(model, {});
  Vec3 momentum = momentum_of(solver);
  double mass = mass_of(solver);
  int changes = 0;
  for (int step = 0; step < 48; step += 4) {
    ASSERT_TRUE(solver.advance(4, [&](const Readings& now) {
      const Ledger& ledger = now.bodies[0].ledger;
      momentum += ledger.node_uncover - ledger.node_cover - ledger.link_cme;
      mass += ledger.link_dm - ledger.mass_cover + ledger.mass_uncover;
      changes += ledger.covered;
    }));
    ASSERT_LT(norm(momentum_of(solver) - momentum), 1e-9) << step;
    ASSERT_NEAR(mass_of(solver), mass, 1e-9) << step;
  }
  EXPECT_GT(changes, 50);
}

TEST_P(MovingInSpace, CarriedWithTheStreamItDisturbsNothing) {
  Model model = stream_in_space();
  model.initial_velocity = velocity("0.05", "-0.03", "0.04");
  Motion& motion = set_moving(add_solid(model, assorted(GetParam())));
  motion.paths[Dof::x] = [](double t) { return 0.05 * t; };
  motion.paths[Dof::y] = [](double t) { return -0.03 * t; };
  motion.paths[Dof::z] = [](double t) { return 0.04 * t; };
  Solver solver(model, {});
  ASSERT_TRUE(
      solver.advance(40, [](const Readings& now) { ASSERT_LT(norm(now.bodies[0].force), 1e-9); }));
  EXPECT_NEAR(solver.inspect(false).kinetic_energy, 0.0025, 1e-13);
}

TEST_P(MovingInSpace, AtRestItBearsTheLoadsOfAFixedOne) {
  Model model = stream_in_space();
  Body& body = add_solid(model, assorted(GetParam()));
  const Readings::Load fixed = readings_after(model, 30).bodies[0];
  set_moving(body);
  const Readings::Load movable = readings_after(model, 30).bodies[0];
  EXPECT_LT(norm(movable.force - fixed.force), 0.005 * norm(fixed.force));
  EXPECT_LT(norm(movable.torque - fixed.torque), 0.02 * norm(fixed.force));
}

INSTANTIATE_TEST_SUITE_P(Shapes, MovingInSpace, testing::Range(0, 5));

/// It pushes slowly, so each side is compressed evenly, by just what the sheet has swept.
TEST(ThinBlade, IsAWatertightPistonInADuct) {
  for (const Type sides : {Type::wall, Type::slip}) {
    Model model = box_in_space({40, 6, 5}, sides, 0.1);
    model.walls = Walls::interpolated;
    Motion& motion = set_moving(add_solid(model, sheet(19.8, {-1, -1}, {7, 6})), 0);
    motion.range = {{}, {2}};
    motion.paths[Dof::x] = [](double t) {
      return t < 1500 ? 0.5 - 0.5 * std::cos(t * std::numbers::pi / 1500) : 1;
    };
    model.probes = {{"behind", {8, 3, 2.5}}, {"ahead", {32, 3, 2.5}}};
    Solver solver(model, {});
    int passed = 0;
    ASSERT_TRUE(solver.advance(
        3000, [&](const Readings& now) { passed += now.bodies[0].ledger.uncovered; }));
    EXPECT_EQ(passed, 30);
    const auto& probes = solver.readings().probes;
    const double exact = (20.2 / 19.2 - 19.8 / 20.8) / 3;
    // At a wall, the links that run into the corner are the side's, and do not push.
    EXPECT_NEAR(probes[1].pressure - probes[0].pressure, exact,
                (sides == Type::wall ? 0.15 : 0.03) * exact);
  }
}

/// One that runs from one slip side to the other must give the plane flow's loads.
TEST(MovingOutline, ExtrudedBetweenSlipSidesBearsThePlaneLoads) {
  const auto loads_of = [](Model model) {
    model.initial_velocity = velocity("0.03", "0.01 * sin(x/4)");
    Body& body = add_body(model, Shape::ellipse({12, 7}), {15.2, 14.4});
    body.angular_velocity = 0.005;
    set_moving(body).paths[Dof::y] = [](double t) { return 0.04 * t; };
    Vec3 sum;
    Solver(model, {}).advance(80, [&](const Readings& now) { sum += now.bodies[0].force; });
    return sum / model.grid.cells[2];
  };
  const Vec3 plane = loads_of(periodic_box(32, 30));
  for (const Type ends : {Type::periodic, Type::slip}) {
    Model model = box_in_space({32, 30, 4});
    set_sides(model, 2, {ends}, {ends});
    EXPECT_LT(norm(loads_of(model) - plane), 0.003 * norm(plane));
  }
}

TEST(FreeBody, AHeavyOneTumblesAsInAVacuum) {
  Model model = box_in_space({20, 20, 20});
  Body& body = add_solid(model, Solid::ellipsoid({11, 8, 5}).placed({10, 10, 10}, slant, 0.9));
  Motion& motion = set_free(model, body, 1e8);
  motion.springs[Dof::angle]->initial_velocity = 0.02;
  Solver solver(model, {});
  const auto angular_momentum = [&] {
    const Readings::Load& now = solver.readings().bodies[0];
    const Rotation turn = body.placement(now, model.grid).turn;
    return turn(Rotation{motion.inertia}(turn.back(body.twist(now).spin)));
  };
  const Vec3 first = angular_momentum();
  ASSERT_TRUE(solver.advance(200));
  EXPECT_LT(norm(angular_momentum() - first), 0.01 * norm(first));
  EXPECT_GT(norm(in_plane(body.twist(solver.readings().bodies[0]).spin)), 0.003);
}

TEST(FreeBody, OfAnyMassSharesTheFluidsMomentum) {
  for (const double ratio : {0.01, 0.5, 4.0}) {
    Model model = box_in_space({20, 18, 18}, Type::periodic, 0.16);
    model.initial_velocity = velocity("0.01", "0.02", "-0.015");
    const Motion& motion = set_free(
        model, add_solid(model, Solid::ellipsoid({10, 8, 7}).placed({10, 9, 9}, slant, 0.5)),
        ratio);
    Solver solver(model, {});
    const Vec3 shared = momentum_of(solver) / (mass_of(solver) + motion.mass);
    ASSERT_TRUE(solver.advance(400)) << ratio;
    EXPECT_LT(norm(linear_part(solver.readings().bodies[0].velocity) - shared), 0.03 * norm(shared))
        << ratio;
  }
}

TEST(FreeBody, OfTheFluidsDensityHangsStillUnderGravityAndForces) {
  Model model = box_in_space({20, 20, 20}, Type::wall);
  model.gravity = {0, 1e-4, -2e-4};
  set_free(model, add_solid(model, Solid::box({9, 7, 5}).placed({10, 10, 10}, slant, 0.5)), 1);
  EXPECT_LT(norm(readings_after(model, 20).bodies[0].velocity), 1e-12);

  // A force that holds the fluid up leaves the body no buoyancy.
  model.forces = {{model.grid.bounds(), {0, -1e-4, 2e-4}}};
  EXPECT_LT(readings_after(model, 20).bodies[0].velocity[Dof::z], -1e-3);
}

TEST(FreeBody, StopsShortOfTheFloorWithItsStateIntact) {
  Model model = box_in_space({18, 18, 24}, Type::wall, 0.1);
  model.gravity = {0, 0, -2e-3};
  set_free(model, add_solid(model, sphere(8, {9, 9, 12})), 3);
  Solver solver(model, {}), stepwise(model, {.threads = 1});
  EXPECT_FALSE(solver.advance(1000));
  const Halt halt = solver.halt().value();
  EXPECT_TRUE(halt.is_clean());
  EXPECT_EQ(halt.encounter.what(model), "the side z_min");
  EXPECT_NEAR(8 + solver.readings().bodies[0].displacement[Dof::z], limits::side_margin, 0.1);
  while (stepwise.advance(1)) {
  }
  EXPECT_EQ(stepwise.step(), solver.step());
  EXPECT_EQ(stepwise.subdomain().hash(), solver.subdomain().hash());
}

TEST(Contact, TwoBodiesStopShortOfEachOtherAcrossAPeriodicSide) {
  Model model = periodic_box(60, 30);
  set_moving(add_body(model, Shape::circle(10), {20, 15}), 100).paths[0] = [](double t) {
    return -0.1 * t;
  };
  set_moving(add_body(model, Shape::circle(10), {45, 15}), 100).paths[0] = [](double t) {
    return 0.05 * t;
  };
  Solver solver(model, {});
  EXPECT_FALSE(solver.advance(400));
  EXPECT_EQ(solver.halt().value().reason, Halt::Reason::contact);
  EXPECT_NEAR(25 - 0.15 * double(solver.step()), solver.halt().value().encounter.margin + 0.075,
              0.08);
}

TEST(Vorticity, IsZeroBesideABodyCarriedWithTheStream) {
  Model model = box_in_space({26, 24, 23});
  model.initial_velocity = velocity("0.05");
  set_moving(add_solid(model, sphere(9, middle))).paths[Dof::x] = [](double t) { return 0.05 * t; };
  Solver solver(model, {});
  ASSERT_TRUE(solver.advance(20));
  for (const CellFlow& flow : solver.flows_in(all_cells(model.grid)))
    ASSERT_LT(norm(flow.vorticity), 1e-10);
}

TEST(Sensor, AveragesTheFluidThatAMovingBodyLeavesIt) {
  Model model = periodic_box(48, 44);
  model.initial_velocity = velocity("0.05");
  set_moving(add_body(model, Shape::circle(12), {14, 22}), 20).paths[0] = [](double t) {
    return 0.05 * t;
  };
  model.sensors = {{"wide", plane_region({18, 10}, {30, 30})},
                   {"small", plane_region({22, 21}, {24, 23})}};
  const Readings passing = readings_after(model, 180);
  EXPECT_NEAR(passing.sensors[0].velocity.x(), 0.05, 1e-11);
  EXPECT_EQ(passing.sensors[1].velocity, Vec3{});
}

}  // namespace
}  // namespace wakeline::lattice::test
