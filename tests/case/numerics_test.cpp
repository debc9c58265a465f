// What is chosen for a case that states only its physics.
#include "case/cases.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::test {
namespace {

using lattice::Collision, lattice::Walls;

Case physics(const Sets& sets = {}) { return parse_case(tunnel_text, "tunnel.toml", sets); }

TEST(Numerics, CollisionAndWallsFollowTheCellsReynoldsNumber) {
  const auto chosen = [](const Sets& sets) {
    const lattice::Model model = physics(sets).as<LatticeCase>().model;
    return std::pair{model.collision, model.walls};
  };
  EXPECT_EQ(chosen({"fluid.reynolds=10"}), std::pair(Collision::trt, Walls::interpolated));
  EXPECT_EQ(chosen({"fluid.reynolds=100", "domain.spacing=0.005"}),
            std::pair(Collision::trt, Walls::interpolated));
  EXPECT_EQ(chosen({"fluid.reynolds=100"}), std::pair(Collision::central_moment, Walls::quadratic));
  EXPECT_EQ(chosen({"fluid.reynolds=100", "lattice.collision=trt"}),
            std::pair(Collision::trt, Walls::interpolated));
  EXPECT_EQ(chosen({"lattice.walls=quadratic"}),
            std::pair(Collision::central_moment, Walls::quadratic));
  EXPECT_THAT(refusal_with({"lattice={collision=bgk, walls=quadratic}"}),
              says("unstable", "interpolated"));
}

TEST(Numerics, TheSpeedFallsOnlyWhereTheCaseNeedsIt) {
  const auto speed = [](const Sets& sets) {
    return physics(sets).as<LatticeCase>().model.lattice_speed;
  };
  EXPECT_EQ(speed({}), 0.05);
  EXPECT_EQ(speed({"boundary.x_min.ramp=0.1"}), 0.05);
  EXPECT_LT(speed({"boundary.x_min.ramp=0.45"}), 0.05);
  EXPECT_LT(speed({"reference.speed=2", "boundary.x_min.speed=2*sin(4*pi*t)"}), 0.01);
  EXPECT_LT(speed({"domain.size=[40, 0.3]", "body.post.center=[1, 0.15]"}), 0.02);
  EXPECT_LT(speed({"body.post.angular_velocity=80"}), 0.03);
  EXPECT_LE(physics({"fluid.reynolds=0.1"}).as<LatticeCase>().model.relaxation_time(), 1);
}

TEST(Numerics, TheSavedCaseNamesEveryChoice) {
  const Case chosen = physics({"fluid.reynolds=100"});
  const Case saved = parse_case(chosen.resolved, "case.toml");
  EXPECT_THAT(saved.chosen_keys, ::testing::IsEmpty());
  EXPECT_EQ(saved.resolved, chosen.resolved);
  EXPECT_TRUE(saved.as<LatticeCase>().model.quiet_start &&
              saved.as<LatticeCase>().model.disturbance);
}

TEST(Numerics, AHopelessCaseRunsOnlyIfItNamesItsCollision) {
  EXPECT_THAT(refusal(tunnel_text, {"fluid.reynolds=1e5"}),
              says("too coarse", "boundary layer", "central-moment"));
  const Case named = physics({"fluid.reynolds=1e5", "lattice.collision=central-moment"});
  EXPECT_EQ(named.validities.at(0).verdict, Validity::under_resolved);
  EXPECT_EQ(physics({"fluid.reynolds=300", "domain.spacing=0.005"}).validities.at(0).verdict,
            Validity::two_dimensional);
  EXPECT_EQ(physics().validities.at(0).verdict, Validity::resolved);
}

TEST(Numerics, AllOfACasesErrorsComeAtOnce) {
  EXPECT_THAT(refusal(tunnel_text, {"fluid.density=-1", "time.ende=3", "output.tracers=-1"}),
              says("fluid.density", "ende", "output.tracers"));
  EXPECT_THAT(refusal(tunnel_text, {"probe.p.at=[9, 9]", "fluid.reynolds=1e5"}),
              says("probe.p", "too coarse"));
}

TEST(DragAxis, DependsOnNeitherTheRunsLengthNorASideJet) {
  const auto axis = [](Sets sets) {
    sets.emplace_back("reference.speed=2");
    return physics(sets).as<LatticeCase>().model.drag_direction;
  };
  for (const char* end : {"time.end=0.2", "time.end=2", "time.end=2.5"})
    EXPECT_EQ(axis({"boundary.x_min.speed=-sin(2*pi*t)", end}), (Vec3{1, 0, 0}));
  EXPECT_EQ(axis({"boundary.y_min={type=inlet, speed=0.1}"}), (Vec3{1, 0, 0}));
  EXPECT_EQ(axis({"boundary.y_min={type=inlet, speed=1.5}"}), (Vec3{1, 0, 0}));
  EXPECT_EQ(axis({"boundary.x_max={type=inlet, speed=2}", "boundary.x_min={type=outlet}"}),
            (Vec3{-1, 0, 0}));
  EXPECT_EQ(axis({"reference.drag_direction=[0, 3]"}), (Vec3{0, 1, 0}));
}

}  // namespace
}  // namespace wakeline::test
