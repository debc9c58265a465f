#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/geometry/airfoil.hpp"

namespace wakeline::lattice::test {
namespace {

Model stream(int columns, int rows) {
  Model model = periodic_box(columns, rows);
  model.initial_velocity = velocity("0.05");
  return model;
}

Vec3 total_force(const Readings& readings) {
  Vec3 total;
  for (const Readings::Load& load : readings.bodies) total += load.force;
  return total;
}

TEST(Bodies, GainTheMomentumThatTheFluidLoses) {
  Model model = stream(60, 40);
  add_body(model, naca_airfoil("4406", 30, {}), {15, 20.2}, -12);
  add_body(model, Shape::circle(9), {59, 1});
  add_body(model, Shape::circle(9), {49.6, 1});
  Solver solver(model, {});
  const Vec3 before = momentum_of(solver);
  Vec3 impulse;
  solver.advance(200, [&](const Readings& readings) { impulse += total_force(readings); });
  EXPECT_GT(impulse.x(), 10);
  EXPECT_LT(norm(before - momentum_of(solver) - impulse), 1e-9);
}

TEST(Bodies, FeelTheSameLoadAcrossPeriodicEdges) {
  const auto load_at = [](Vec2 center) {
    Model model = stream(30, 24);
    add_body(model, Shape::ellipse({13, 6}), center, 25);
    return readings_after(model, 100).bodies[0];
  };
  const Readings::Load inside = load_at({15.2, 12.3}), at_corner = load_at({29.2, 0.3});
  EXPECT_GT(std::abs(inside.torque.z()), 1e-3);
  EXPECT_LT(norm(at_corner.force - inside.force), 1e-11);
  EXPECT_NEAR(at_corner.torque.z(), inside.torque.z(), 1e-10);
}

TEST(Bodies, ThatAreSymmetricFeelNoLiftEvenWhenLinksGrazeThem) {
  for (const Shape& shape :
       {Shape::rectangle({8, 6}), Shape::rectangle({7, 5}), Shape::circle(8),
        Shape::polygon({{{-4, 0}, {0, -4}, {4, 0}, {0, 4}}}), naca_airfoil("0012", 16, {})}) {
    for (const double y : {12.0, 12.5}) {
      Model model = stream(40, 24);
      add_body(model, shape, {15, y});
      const Readings::Load load = readings_after(model, 100).bodies[0];
      EXPECT_GT(load.force.x(), 1e-3);
      EXPECT_NEAR(load.force.y(), 0, 1e-9);
      EXPECT_NEAR(load.torque.z(), 0, 1e-8);
    }
  }
}

/// The top speed on the far side of a barrier from a moving lid.
double leak_past(const std::vector<std::pair<Shape, Pose>>& parts) {
  Model model = closed_box(20, 30);
  model.boundaries[y_max].velocity = velocity("0.05");
  model.boundaries[y_min] = {Type::outlet, true};  // so that no leaked mass is paid back
  for (const auto& [shape, pose] : parts) model.bodies.push_back({"part", shape.placed(pose)});
  Solver solver(model, {});
  solver.advance(400);
  const std::vector<FlowRow> flow = flow_of(solver);
  EXPECT_GT(flow[29].ux[10], 0.02);
  double top = 0;
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 20; ++x) top = larger_or_nan(top, std::hypot(flow[y].ux[x], flow[y].uy[x]));
  }
  return top;
}

TEST(Bodies, ThinnerThanACellAreWatertight) {
  for (const double degrees : {0.0, 7.0, 30.0}) {
    EXPECT_EQ(leak_past({{Shape::rectangle({40, 0.01}), {{10, 15}, radians(degrees)}}}), 0);
  }
}

TEST(Bodies, ThatTouchLeaveNoGap) {
  const Shape plate = Shape::rectangle({10.5, 0.2}), block = Shape::rectangle({10, 3});
  EXPECT_EQ(leak_past({{plate, {{5.25, 15}}}, {plate, {{15.75, 15}}}}), 0);
  EXPECT_EQ(leak_past({{block, {{5, 13.5}}}, {block, {{15, 16.5}}}}), 0);
}

TEST(Bodies, CutByASlipWallFeelHalfTheDrag) {
  for (const Shape& shape : {Shape::circle(9.3), Shape::rectangle({6, 8})}) {
    Model whole = stream(30, 24), half = stream(30, 12);
    set_sides(half, 1, {Type::slip}, {Type::slip});
    add_body(whole, shape, {12.1, 12});
    add_body(half, shape, {12.1, 0});
    const double drag = readings_after(whole, 200).bodies[0].force.x();
    EXPECT_NEAR(readings_after(half, 200).bodies[0].force.x(), drag / 2, 2e-3 * drag);
  }
}

TEST(Bodies, ThatCrossEverySideLeaveTheFlowHealthy) {
  Model model = channel(50, 30);
  model.boundaries[y_max] = {Type::slip};
  for (const Vec2 center : {Vec2{0, 20}, {50, 10}, {20, 0}, {30, 30}, {50, 30}}) {
    add_body(model, Shape::ellipse({11, 7}), center, 20);
  }
  Solver solver(model, {});
  solver.advance(6000);
  EXPECT_FALSE(solver.inspect(false).unhealthy_cell);
  EXPECT_NEAR(solver.readings().outflow / solver.readings().inflow, 1, 0.02);
}

TEST(Bodies, PutTheirWallsWhereTheyAreBetweenCells) {
  for (const double surface : {2.0, 2.2, 2.45, 2.5, 2.8}) {
    Model model = periodic_box(4, 12, 0.2);
    set_sides(model, 1, {Type::wall}, {.type = Type::wall, .velocity = velocity("0.001")});
    add_body(model, Shape::rectangle({6, 2 * surface}), {2, 0});
    const double shear = 0.2 * 0.001 / (12 - surface);
    EXPECT_NEAR(readings_after(model, 2000).bodies[0].force.x(), 4 * shear, 4e-5 * shear)
        << surface;
  }
}

TEST(Bodies, ThatSpinFeelTheExactTorque) {
  Model model = closed_box(52, 52, Type::wall, 0.15);
  add_body(model, Shape::circle(24), {26.1, 25.8}).angular_velocity = 0.002;
  add_body(model, Shape::circle(48), {26.1, 25.8}).hollow = true;
  const Readings readings = readings_after(model, 1500);
  const double exact = -4 * std::numbers::pi * 0.15 * 0.002 * 144 * 576 / (576 - 144);
  EXPECT_NEAR(readings.bodies[0].torque.z() / exact, 1, 0.01);
  EXPECT_NEAR(readings.bodies[1].torque.z() / exact, -1, 0.01);
}

/// Circular Couette flow has one vorticity throughout. Differences at a surface are first order.
TEST(Bodies, ThatSpinHaveTheFlowsVorticityBesideThem) {
  Model model = closed_box(52, 52, Type::wall, 0.15);
  add_body(model, Shape::circle(24), {26.1, 25.8}).angular_velocity = 0.002;
  add_body(model, Shape::circle(48), {26.1, 25.8}).hollow = true;
  Solver solver(model, {});
  ASSERT_TRUE(solver.advance(1500));
  const double exact = -2 * 0.002 * 144 / (576 - 144);
  for (const CellFlow& flow : solver.flows_in(all_cells(model.grid))) {
    if (flow.is_solid) continue;
    ASSERT_NEAR(flow.vorticity.z() / exact, 1, 0.3);
  }
}

TEST(Bodies, PayBackTheMassThatInterpolationLeaks) {
  Model model = periodic_box(30, 30, 0.025);
  model.forces = {{model.grid.bounds(), {2.5e-5, 0}}};
  add_body(model, Shape::circle(10), {0, 0.3});
  Solver solver(model, {.threads = 1});
  solver.advance(30000);
  EXPECT_NEAR(solver.inspect(false).mean_density, 1, 2e-3);
  const double driving_force = 2.5e-5 * double(solver.plan().fluid_cells);
  EXPECT_NEAR(solver.readings().bodies[0].force.x() / driving_force, 1, 2e-3);
}

TEST(Bodies, ThatSpinAgainstAWallSettle) {
  Model model = closed_box(40, 24);
  add_body(model, Shape::circle(10), {20, 5}).angular_velocity = 0.005;
  Solver solver(model, {});
  solver.advance(5000);
  const double torque = solver.readings().bodies[0].torque.z();
  solver.advance(1);
  EXPECT_NEAR(solver.readings().bodies[0].torque.z() / torque, 1, 0.01);
}

TEST(Bodies, ThatFillTheDomainAreRefused) {
  Model model = closed_box(8, 8);
  add_body(model, Shape::circle(20), {4, 4});
  EXPECT_THROW(Solver(model, {}), InputError);
}

}  // namespace
}  // namespace wakeline::lattice::test
