#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

/// A uniform ellipse in a periodic box, with `ratio` times the mass that it displaces.
Motion& add_free_ellipse(Model& model, Vec2 size, double ratio, Vec2 pivot = {}) {
  const Vec2 center = 0.5 * in_plane(model.grid.bounds().high);
  Body& body = add_body(model, Shape::ellipse(size), center);
  Motion& motion = set_moving(body);
  motion.pivot = in_space(center + pivot);
  motion.mass = ratio * body.outline().area();
  motion.center_of_mass = in_space(center);
  motion.inertia[2][2] = motion.mass * (dot(size, size) / 16 + dot(pivot, pivot));
  return motion;
}

TEST(Spring, AHeavyBodyRingsAsInAVacuum) {
  constexpr double omega = 0.02, zeta = 0.05;
  for (const int freedom : {Dof::x, Dof::y, Dof::angle}) {
    Model model = periodic_box(40, 40);
    Motion& motion = add_free_ellipse(model, {12, 8}, 1e7);
    const double inertia = freedom == Dof::angle ? motion.inertia[2][2] : motion.mass;
    motion.springs[freedom] = {inertia * omega * omega, 2 * zeta * omega * inertia, 0.5};
    Solver solver(model, {});
    const double damped = omega * std::sqrt(1 - zeta * zeta);
    solver.advance(500, [&](const Readings& now) {
      const double t = double(now.step) - 0.5;  // it starts at rest for the first step
      const double exact = 0.5 * std::exp(-zeta * omega * t) *
                           (std::cos(damped * t) + zeta * omega / damped * std::sin(damped * t));
      ASSERT_NEAR(now.bodies[0].displacement[freedom], exact, 0.002) << freedom << ' ' << t;
    });
  }
}

TEST(Spring, TheReportedForceIsTheOneThatMovesTheBody) {
  Model model = periodic_box(48, 48);
  model.initial_velocity = velocity("0.04", "0.02");
  Motion& motion = add_free_ellipse(model, {12, 12}, 2);
  motion.springs[Dof::y] = {0.05, 0.3};
  double before = 0;
  Solver(model, {}).advance(200, [&](const Readings& now) {
    const Readings::Load& load = now.bodies[0];
    const double v = load.velocity.y(),
                 push = load.force.y() - 0.05 * load.displacement.y() - 0.3 * v;
    ASSERT_NEAR(motion.mass * (v - std::exchange(before, v)), push, 1e-4);
  });
}

TEST(Spring, AFreeBodyOfAnyMassJoinsTheStream) {
  for (const double ratio : {1e-3, 0.1, 1.0, 3.0}) {
    Model model = periodic_box(64, 40, 0.1);
    model.initial_velocity = velocity("0.01");
    Motion& motion = add_free_ellipse(model, {12, 9}, ratio);
    motion.springs = {Motion::Spring{}, Motion::Spring{}, Motion::Spring{}};
    motion.range.high[Dof::x] = 18;
    Solver solver(model, {});
    const double momentum = momentum_of(solver).x(), fluid = mass_of(solver);
    ASSERT_TRUE(solver.advance(1500)) << ratio;
    const double shared = momentum / (fluid + motion.mass);
    EXPECT_NEAR(solver.readings().bodies[0].velocity.x(), shared, 0.02 * shared) << ratio;
  }
}

TEST(Spring, ATumblingBodyKeepsItsCentreOfMassWhateverThePivot) {
  Model model = periodic_box(48, 48);
  Motion& motion = add_free_ellipse(model, {14, 6}, 1e7, {-4, 0});
  motion.springs = {Motion::Spring{}, Motion::Spring{.initial_velocity = -4 * 0.01},
                    Motion::Spring{.initial_velocity = 0.01}};
  motion.range.high[Dof::x] = 9;
  Solver solver(model, {});
  ASSERT_TRUE(solver.advance(400));
  EXPECT_NEAR(solver.readings().bodies[0].displacement[Dof::angle], 4, 0.02);
  EXPECT_LT(norm(solver.shapes()[0].center() - motion.center_of_mass), 0.2);
}

TEST(Spring, HaltsBeforeItsLimitAndGoesOnUnchangedWithALargerOne) {
  Model model = periodic_box(48, 48);
  model.initial_velocity = velocity("0", "0.05");
  Motion& motion = add_free_ellipse(model, {10, 10}, 1);
  motion.springs[Dof::y] = Motion::Spring{};
  Solver roomy(model, {});
  motion.range.high[Dof::y] = 2;
  Solver tight(model, {});

  EXPECT_FALSE(tight.advance(100));
  EXPECT_EQ(tight.halt().value().reason, Halt::Reason::max_offset);
  EXPECT_EQ(tight.halt().value().freedom, Dof::y);
  EXPECT_FALSE(tight.halt().value().sampled);
  const Readings::Load last = tight.readings().bodies[0];
  EXPECT_LE(last.displacement.y(), 2);
  EXPECT_GT(last.displacement.y() + last.velocity.y(), 2);
  ASSERT_TRUE(roomy.advance(tight.step()));
  EXPECT_EQ(roomy.subdomain().hash(), tight.subdomain().hash());
}

TEST(Spring, HaltsWhenTooFast) {
  Model model = periodic_box(48, 48);
  Motion& motion = add_free_ellipse(model, {10, 10}, 1000);
  motion.springs[Dof::x] = {.stiffness = 0.01 * motion.mass, .initial_offset = 5};
  Solver solver(model, {});
  EXPECT_FALSE(solver.advance(100));
  EXPECT_EQ(solver.halt().value().reason, Halt::Reason::too_fast);
  EXPECT_LE(std::abs(solver.readings().bodies[0].velocity.x()), limits::max_speed);
}

}  // namespace
}  // namespace wakeline::lattice::test
