#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "wakeline/lattice/kernels/moving_boundary.hpp"

namespace wakeline::lattice::test {
namespace {

std::vector<Shape> assorted_shapes() {
  return {Shape::circle(12), Shape::ellipse({16, 7}), Shape::rectangle({14, 0.4}),
          Shape::polygon({{{-7, -5}, {8, 0}, {-7, 5}, {-3, 0}}})};
}

Model streaming_box() {
  Model model = periodic_box(48, 44, 0.03);
  model.initial_velocity = velocity("0.04", "0.01 * sin(x/4)");
  return model;
}

TEST(MovingBody, AtRestGivesTheBitsOfAFixedOne) {
  for (const Walls walls : {Walls::interpolated, Walls::stair_stepped}) {
    for (const Shape& shape : assorted_shapes()) {
      for (const double degrees : {0.0, 27.0}) {
        Model model = streaming_box();
        model.walls = walls;
        Body& body = add_body(model, shape, {24.5, 21.3}, degrees);
        if (shape.view().is_round() && degrees > 0) body.angular_velocity = 0.004;
        Solver fixed(model, {});
        set_moving(body);
        Solver moving(model, {});
        fixed.advance(60);
        moving.advance(60);
        EXPECT_EQ(moving.subdomain().hash(), fixed.subdomain().hash());
        EXPECT_EQ(moving.readings().bodies[0].force, fixed.readings().bodies[0].force);
        EXPECT_EQ(moving.readings().bodies[0].torque, fixed.readings().bodies[0].torque);
      }
    }
  }
}

TEST(MovingBody, LedgersCloseForEveryShapeAndStep) {
  for (const Shape& shape : assorted_shapes()) {
    Model model = streaming_box();
    Motion& motion = set_moving(add_body(model, shape, {24, 22}));
    motion.paths = {[](double t) { return 5 * std::sin(t / 60); },
                    [](double t) { return 3 * std::sin(t / 45); },
                    [](double t) { return t / 150; }};
    Solver solver(model, {});
    int changes = 0;
    for (int step = 0; step < 150; ++step) {
      const Vec3 momentum = momentum_of(solver);
      const double mass = mass_of(solver);
      ASSERT_TRUE(solver.advance(1));
      const Readings::Load& load = solver.readings().bodies[0];
      const Ledger& ledger = load.ledger;
      const Vec3 gain = ledger.node_uncover - ledger.node_cover - ledger.link_cme;
      ASSERT_LT(norm(momentum_of(solver) - momentum - gain), 1e-12);
      ASSERT_NEAR(mass_of(solver) - mass, ledger.link_dm - ledger.mass_cover + ledger.mass_uncover,
                  2e-12);
      if (ledger.covered == 0) {
        ASSERT_LT(norm(ledger.link_cme + ledger.link_wen_correction - load.force), 1e-12);
      }
      changes += ledger.covered + ledger.uncovered;
    }
    EXPECT_GT(changes, 100);
  }
}

TEST(MovingBody, CarriedWithTheStreamDisturbsNothing) {
  for (const Shape& shape : assorted_shapes()) {
    Model model = periodic_box(48, 44);
    model.initial_velocity = velocity("0.05", "-0.03");
    Motion& motion = set_moving(add_body(model, shape, {20, 25}, 20));
    motion.paths = {[](double t) { return 0.05 * t; }, [](double t) { return -0.03 * t; }};
    Solver solver(model, {});
    solver.advance(120, [](const Readings& now) { ASSERT_LT(norm(now.bodies[0].force), 1e-11); });
    EXPECT_NEAR(solver.inspect(false).kinetic_energy, (0.05 * 0.05 + 0.03 * 0.03) / 2, 1e-14);
  }
}

/// Over places within a cell and all directions, for the longest move that is allowed.
TEST(MovingBody, EveryCellThatACircleUncoversHasADonor) {
  constexpr int places = 12, directions = 24;
  int uncovered = 0;
  for (const double diameter : {limits::min_moving_size, 8.5, 9.0, 11.3}) {
    const Shape circle = Shape::circle(diameter);
    for (int i = 0; i < places * places * directions; ++i) {
      const Vec2 from = Vec2{double(i % places), double(i / places % places)} / places;
      const int heading = i / (places * places);
      const Vec2 to =
          from + limits::max_move * exec::direction(radians(360.0 * heading / directions));
      const MovingBody body{};
      BodyStep step{{.outline = {circle.placed({from}).view(), 1}},
                    {.outline = {circle.placed({to}).view(), 1}},
                    {},
                    {},
                    limits::max_move};
      const MovingData data{
          .bodies = &body, .body_steps = &step, .extent = {{}, {true, true, true}}};
      const HullSurvey<D2Q9> survey{step.now};
      const CutSearch<D2Q9, HullSurvey<D2Q9>> search{data, 0, survey};
      for (int j = 0; j < 14 * 14; ++j) {
        const Cell3 cell{j % 14 - 7, j / 14 - 7, 0};
        if (!is_solid(step.before.clearance(center_of(cell))) ||
            is_solid(step.now.clearance(center_of(cell)))) {
          continue;
        }
        ++uncovered;
        ASSERT_GT(search.find_donors(cell, survey.clearance(cell)).outermost, 0)
            << diameter << ", case " << i;
      }
    }
  }
  EXPECT_GT(uncovered, 50000);
}

TEST(MovingBody, ThatStartsWithNoLinksCanCorrectItsMass) {
  Model model = streaming_box();
  model.walls = Walls::stair_stepped;
  set_moving(add_body(model, Shape::rectangle({0.8, 20}), {20, 22.4})).paths[0] = [](double t) {
    return 3 * (1 - std::cos(t / 100));
  };
  Solver solver(model, {});
  EXPECT_EQ(solver.plan().link_weights[0], 0);
  ASSERT_TRUE(solver.advance(600));
  EXPECT_NEAR(solver.inspect(false).mean_density, 1, 0.005);

  model.walls = Walls::interpolated;
  const Plan plan(model, {});
  EXPECT_EQ(plan.correction_weights, plan.link_weights);
}

TEST(MovingBody, FailsWhereACellHasNoDonor) {
  Model model = periodic_box(48, 44);
  const Ring outside{{-8, -8}, {8, -8}, {8, 8}, {-8, 8}};
  const Ring pinhole{{0.4, 0.3}, {0.8, 0.3}, {0.8, 0.7}, {0.4, 0.7}};
  set_moving(add_body(model, Shape::polygon({outside, pinhole}), {24.4, 22})).paths[0] =
      [](double t) { return 0.05 * t; };
  Solver solver(model, {});
  EXPECT_FALSE(solver.advance(20));
  EXPECT_EQ(solver.halt().value().reason, Halt::Reason::no_donor);
  EXPECT_LT(solver.step(), 8);
  EXPECT_THROW(solver.advance(1), Error);
}

TEST(MovingBody, AProbeThatItPassesOverReadsItsVelocity) {
  Model model = periodic_box(48, 44);
  set_moving(add_body(model, Shape::circle(10), {18, 22})).paths[0] = [](double t) {
    return 0.04 * t;
  };
  model.probes = {{"in the way", {25.2, 22.4}}};
  Solver solver(model, {});
  solver.advance(40);
  EXPECT_GT(solver.readings().probes[0].pressure, 0);
  EXPECT_LT(solver.readings().probes[0].velocity.x(), 0.04);
  solver.advance(100);
  EXPECT_NEAR(solver.readings().probes[0].velocity.x(), 0.04, 1e-14);
  EXPECT_EQ(solver.readings().probes[0].pressure, 0);
  EXPECT_EQ(flow_of(solver)[22].solid[25], 1);
  EXPECT_EQ(flow_of(solver)[22].solid[15], 0);
}

TEST(MovingBody, APathThatJumpsIsRefusedBeforeTheStep) {
  Model model = periodic_box(48, 44);
  Motion& motion = set_moving(add_body(model, Shape::circle(10), {24, 22}), 2);
  motion.paths[0] = [](double t) { return t < 20 ? 0 : 1; };
  Solver jumping(model, {});
  EXPECT_THROW(jumping.advance(30), InputError);
  EXPECT_LT(jumping.step(), 20);
}

TEST(MovingBody, APathThatLeavesItsRangeHaltsWithTheStateIntact) {
  Model model = periodic_box(48, 44);
  Motion& motion = set_moving(add_body(model, Shape::circle(10), {24, 22}));
  motion.paths[0] = [](double t) { return 0.1 * t; };
  Solver roomy(model, {});
  motion.range.high[Dof::x] = 2;
  Solver leaving(model, {});
  ASSERT_TRUE(roomy.advance(20));
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_FALSE(leaving.advance(30));
    EXPECT_EQ(leaving.halt().value().reason, Halt::Reason::max_offset);
    EXPECT_TRUE(leaving.halt().value().sampled);
    EXPECT_EQ(leaving.step(), 20);
    EXPECT_EQ(leaving.subdomain().hash(), roomy.subdomain().hash());
  }
}

}  // namespace
}  // namespace wakeline::lattice::test
