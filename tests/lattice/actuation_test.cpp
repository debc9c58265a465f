#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

Model with_jet(Model model, double diameter, double degrees, double arc, const Formula& flow_rate) {
  const Vec2 center = 0.5 * in_plane(model.grid.bounds().high) + Vec2{0.2, 0.3};
  add_body(model, Shape::circle(diameter), center).jets = {
      {"jet", radians(degrees), radians(arc), flow_rate}};
  return model;
}

TEST(Jet, SuppliesItsFlowRate) {
  for (const double degrees : {0.0, 33.0, 90.0, 200.0}) {
    Solver solver(with_jet(periodic_box(64, 64), 40, degrees, 10, 0.02), {});
    solver.advance(1200);
    const double before = mass_of(solver);
    solver.advance(200);
    EXPECT_NEAR((mass_of(solver) - before) / 200, 0.02, 1e-4) << degrees;
  }
}

TEST(Jet, ItsMomentumIsInTheForce) {
  Solver solver(with_jet(periodic_box(48, 48), 20, 30, 40, 0.2), {});
  Vec3 impulse;
  solver.advance(150, [&](const Readings& now) { impulse += now.bodies[0].force; });
  EXPECT_LT(norm(impulse + momentum_of(solver)), 1e-10);
  EXPECT_LT(dot(in_plane(impulse), exec::direction(radians(30))), -1);
}

TEST(Jet, CanBeSetOrFollowAFormula) {
  const Model stepped = with_jet(channel(60, 40), 14, 90, 40, Formula("t < 30 ? 0.01 : -0.03", {}));
  Solver by_formula(stepped, {}), by_hand(with_jet(channel(60, 40), 14, 90, 40, 0.01), {});
  by_formula.advance(70);
  by_hand.advance(30);
  EXPECT_THROW(by_hand.set_jet(0, 0, 5), InputError);
  by_hand.set_jet(0, 0, -0.03);
  by_hand.advance(40);
  EXPECT_EQ(by_hand.subdomain().hash(), by_formula.subdomain().hash());
}

TEST(Jet, ThatAnotherBodyCoversIsRefused) {
  Model model = with_jet(periodic_box(48, 48), 20, 0, 20, 0.01);
  add_body(model, Shape::circle(12), {34, 24});
  EXPECT_THROW(Solver(model, {}), InputError);
}

TEST(Spin, CanBeSetOrFollowAFormulaOrASurfaceVelocity) {
  Model model = periodic_box(32, 32);
  Body& body = add_body(model, Shape::circle(12), {16, 15});
  Solver by_hand(model, {});
  by_hand.advance(10);
  by_hand.set_body(0, {.angular_velocity = 0.005});
  by_hand.advance(50);

  body.angular_velocity = Formula("t < 10 ? 0 : 0.005", {});
  const Vec3 torque = readings_after(model, 60).bodies[0].torque;
  EXPECT_EQ(by_hand.readings().bodies[0].torque, torque);

  body.angular_velocity = 0;
  body.surface_velocity =
      velocity("t < 10 ? 0 : 0.005 * (15 - y)", "t < 10 ? 0 : 0.005 * (x - 16)");
  EXPECT_NEAR(readings_after(model, 60).bodies[0].torque.z(), torque.z(), -0.01 * torque.z());
}

TEST(Spin, MustLeaveRoomForThePathsSpeed) {
  Model model = periodic_box(48, 44);
  Motion& motion = set_moving(add_body(model, Shape::circle(10), {24, 22}));
  motion.paths[0] = [](double t) { return 0.1 * t; };
  Solver towed(model, {});
  EXPECT_THROW(towed.set_body(0, {.angular_velocity = -0.05}), InputError);
  EXPECT_TRUE(towed.advance(2));
  EXPECT_EQ(towed.readings().bodies[0].velocity[Dof::angle], 0);
  towed.set_body(0, {.angular_velocity = 0.039});
  EXPECT_TRUE(towed.advance(2));

  motion.paths[0] = [](double t) { return 2 * (1 - std::cos(t / 20)); };
  motion.path_speed = 0.1;
  EXPECT_THROW(Solver(model, {}).set_body(0, {.angular_velocity = 0.05}), InputError);
}

TEST(Spin, AndATargetShareTheTopSpeedInEitherOrder) {
  Model model = periodic_box(48, 44);
  Motion& motion = set_moving(add_body(model, Shape::circle(10), {24, 22}));
  motion.external = true;
  motion.max_speed = 0.2;
  const Vec3 fast{0.2, 0};
  Solver solver(model, {});
  EXPECT_THROW(solver.set_body(0, {.velocity = fast, .angular_velocity = 0.03}), InputError);
  EXPECT_FALSE(solver.pending(0));
  solver.set_body(0, {.velocity = fast});
  EXPECT_THROW(solver.set_body(0, {.angular_velocity = 0.03}), InputError);
  EXPECT_TRUE(solver.advance(1));
  solver.set_body(0, {.angular_velocity = 0.03});
  EXPECT_THROW(solver.set_body(0, {.velocity = fast}), InputError);
  solver.set_body(0, {.velocity = fast, .angular_velocity = 0.01});
  EXPECT_TRUE(solver.advance(1));
}

TEST(Spin, IsRefusedWhereTheAngleHasNoRange) {
  Model model = periodic_box(48, 44);
  Motion& motion = set_moving(add_body(model, Shape::ellipse({14, 8}), {24, 22}));
  motion.range.low[Dof::angle] = motion.range.high[Dof::angle] = 0;
  Solver solver(model, {});
  EXPECT_THROW(solver.set_body(0, {.angular_velocity = 0.01}), InputError);
  solver.set_body(0, {.angular_velocity = 0});
  EXPECT_TRUE(solver.advance(5));
}

Model with_surface_velocity(const VectorFormula& given) {
  Model model = periodic_box(40, 36);
  add_body(model, Shape::circle(20), {20.26, 18.4}).surface_velocity = given;
  return model;
}

TEST(SurfaceVelocity, AlongTheSurfaceKeepsTheMass) {
  Solver solver(
      with_surface_velocity(velocity("-5e-4 * (y - 18.4)^2", "5e-4 * (x - 20.26) * (y - 18.4)")),
      {});
  solver.advance(2500);
  const double before = mass_of(solver);
  solver.advance(200);
  EXPECT_NEAR((mass_of(solver) - before) / 200, 0, 1e-4);
  EXPECT_NEAR(solver.readings().inflow, 0, 1e-8);
}

TEST(SurfaceVelocity, SuppliesItsNetFlowThroughTheSurface) {
  const auto inflow = [](const Model& model) { return readings_after(model, 1).inflow; };
  const double radial = 20 * std::numbers::pi * 0.01;
  EXPECT_NEAR(inflow(with_surface_velocity(velocity("1e-3 * (x - 20.26)", "1e-3 * (y - 18.4)"))),
              radial, 0.02 * radial);

  Model uniform = with_surface_velocity(velocity("0.04", "0.03"));
  for (const Shape& shape :
       {Shape::circle(20), Shape::rectangle({15, 0.3}), Shape::rectangle({50, 5})}) {
    uniform.bodies[0].shape = shape.placed({{20.26, 18.4}, shape.area() < 10 ? 0.4 : 0});
    EXPECT_NEAR(inflow(uniform), 0, 1e-7) << shape.area();
  }
}

TEST(Sensor, AveragesOverTheFluidThatItCovers) {
  Model model = periodic_box(40, 32, 0.01);
  model.initial_velocity = velocity("0.03 + 0.02 * sin(2*pi*y/32)");
  model.sensors = {{"upper", plane_region({3.3, 0}, {9.1, 16})},
                   {"across the edge", plane_region({-2, 4.5}, {2, 5})}};
  const Readings readings = readings_after(model, 1);
  EXPECT_NEAR(readings.sensors[0].velocity.x(), 0.03 + 0.04 / std::numbers::pi, 1e-4);
  EXPECT_NEAR(readings.sensors[1].velocity.x(), 0.03 + 0.02 * std::sin(radians(360 * 4.5 / 32)),
              2e-4);

  model.initial_velocity = velocity("0.03");
  add_body(model, Shape::rectangle({50, 8}), {20, 14});
  EXPECT_NEAR(readings_after(model, 1).sensors[0].velocity.x(), 0.03, 0.002);
}

}  // namespace
}  // namespace wakeline::lattice::test
