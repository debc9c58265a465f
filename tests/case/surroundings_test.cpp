// What a moving body must keep clear of, and what fixed bodies and the domain may carry. A cell is
// 0.01 m.

#include <fmt/format.h>

#include "case/cases.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::test {
namespace {

/// The post sweeps x = 0.4 to 0.6 and y = 0.2 to 0.8.
const std::string heaving_text =
    tunnel_text + "motion = { type = 'external', max_speed = 1, max_offset = { y = 0.2 } }\n";

std::string beside_heaving(Sets sets) {
  sets.emplace_back("reference.length=1");
  return refusal(heaving_text, sets);
}

TEST(Clearance, RefusesAStartOrAPathNearASideButNotAWideRange) {
  EXPECT_EQ(beside_heaving({"body.post.motion.max_offset.y=1e30"}), "accepted");
  EXPECT_EQ(beside_heaving({"body.post.center=[0.5,0.121]"}), "accepted");
  EXPECT_THAT(
      beside_heaving({"body.post.center=[0.5,0.119]"}),
      says("body.post comes within 1.9", "cells of the side y_min at t = 0 s", "2 cells (0.02 m)"));
  EXPECT_THAT(refusal(tunnel_text + "motion = { type = 'prescribed', offset = ['2*t', 0] }"),
              says("tunnel.toml:20:10:", "the side x_max at t = 0.69", "end sooner"));
  EXPECT_EQ(beside_heaving({"boundary={y_min={type=wall}, y_max={type=wall}}", "domain.periodic=x",
                            "reference.speed=2", "body.post.center=[0.01,0.5]"}),
            "accepted");
}

TEST(Clearance, FollowsASpinningEllipseAllRound) {
  for (int degrees = 0; degrees < 360; degrees += 50) {
    const auto at_gap = [&](double cells) {
      const Vec2 center = Vec2{1, 0.5} + rotated({0.2 + 0.05 + 0.01 * cells, 0}, radians(degrees));
      return refusal_with(
          {"reference.length=1", "body.post.diameter=0.1", "lattice.walls=quadratic",
           fmt::format("body.post.center=[{},{}]", center.x(), center.y()),
           "body.rotor={shape=ellipse, size=[0.4,0.1], center=[1,0.5], angular_velocity=7}"});
    };
    EXPECT_EQ(at_gap(2.9), "accepted");
    EXPECT_THAT(at_gap(2.7), says("body.rotor comes within 2.", "cells of body \"post\""));
  }
}

TEST(Clearance, SeesPeriodicImagesAndHollowBodies) {
  Sets periodic{"boundary={y_min={type=wall}, y_max={type=wall}}", "domain.periodic=x",
                "reference.speed=2",
                "body.bar={shape=rectangle, size=[0.9,0.1], center=[1.9,0.5]}"};
  EXPECT_EQ(beside_heaving(periodic), "accepted");
  periodic.emplace_back("body.bar.center=[1.94,0.5]");
  EXPECT_THAT(beside_heaving(periodic), says("cells of body \"bar\""));

  const auto in_pipe = [](const std::string& change) {
    return beside_heaving(
        {"body.pipe={shape=circle, hollow=true, diameter=0.26, center=[0.5,0.5]}", change});
  };
  EXPECT_EQ(in_pipe("body.pipe.angular_velocity=1"), "accepted");
  EXPECT_THAT(in_pipe("body.pipe.diameter=0.24"), says("cells of body \"pipe\""));
  EXPECT_THAT(in_pipe("body.pipe.center=[1.5,0.5]"), says("reaches body \"pipe\""));
}

TEST(Clearance, RefusesABodyWithinAMovingOne) {
  EXPECT_THAT(beside_heaving({"body.pip={shape=circle, diameter=0.1, center=[0.5,0.5]}"}),
              says("body.pip lies inside body.post"));
}

TEST(Clearance, IsNotOwedToSensorsForcesOrProbes) {
  EXPECT_EQ(
      beside_heaving({"sensor.s={center=[0.6,0.5], size=[0.2,0.1]}", "force.g.acceleration=[0,1]"}),
      "accepted");
  EXPECT_THAT(parse_case(heaving_text, "a.toml", {"probe.p.at=[0.5,0.5]"}).warnings,
              ::testing::IsEmpty());
}

TEST(Sensor, IsCutByTheDomainAndHoldsACell) {
  const lattice::Sensor sensor =
      tunnel({"sensor.wake={center=[2,0.5], size=[1,0.5]}"}).as<LatticeCase>().model.sensors.at(0);
  EXPECT_EQ(sensor.name, "wake");
  EXPECT_EQ(in_plane(sensor.region.low), (Vec2{1.5, 0.25}));
  EXPECT_EQ(in_plane(sensor.region.high), (Vec2{2, 0.75}));
  EXPECT_THAT(refusal_with({"sensor.s={center=[3,0.5], size=[1,1]}"}), says("sensor.s is outside"));
  EXPECT_THAT(refusal_with({"sensor.s={center=[1,0.5], size=[1,0.005]}"}),
              says("no cell", "along y"));
  EXPECT_THAT(refusal_with({"sensor.'=A1'={center=[1,0.5], size=[1,1]}"}),
              says("cannot name a sensor"));
  EXPECT_THAT(tunnel({"sensor.s={center=[0.5,0.5], size=[0.1,0.1]}"}).warnings,
              ::testing::ElementsAre(says("sensor.s is inside the solid of body post")));

  std::string text = tunnel_text;
  for (int i = 0; i <= 256; ++i) text += fmt::format("[sensor.s{}]\ncenter=[1,1]\nsize=[1,1]\n", i);
  EXPECT_THAT(refusal(text), says("the limit is 256"));
}

/// Its slot is 0.0349 m wide.
const std::string jet_text =
    tunnel_text + "[body.post.jet.top]\nangle = 90\narc = 20\nflow_rate = '0.01*t'\n";

TEST(Jet, TurnsWithItsBody) {
  const Case result = parse_case(jet_text, "a.toml", {"body.post.angle=30"});
  const lattice::Jet& jet = result.as<LatticeCase>().model.bodies[0].jets.at(0);
  EXPECT_EQ(jet.name, "top");
  EXPECT_DOUBLE_EQ(jet.angle, radians(120));
  EXPECT_EQ(jet.arc, radians(20));
  EXPECT_EQ(jet.flow_rate({}, 2), 0.02);
  EXPECT_EQ(parse_case(result.resolved, "case.toml").resolved, result.resolved);
}

TEST(Jet, NeedsAWideSlotInAFixedBodyAndAModestSpeed) {
  const auto with = [](const std::string& set) {
    return refusal(jet_text, at_usual_speed({"body.post." + set}));
  };
  EXPECT_THAT(with("jet.top.arc=10"), says("1.74 cells wide", "domain.spacing = 0.00872"));
  EXPECT_THAT(with("jet.top.arc=361"), says("up to 360"));
  EXPECT_THAT(with("jet.top.flow_rate=-0.3*t"),
              says("body.post.jet.top reaches 13.5 m/s", "widen"));
  EXPECT_THAT(with("jet.top.flow_rate=x"), says("t alone"));
  EXPECT_THAT(with("motion.type=prescribed"), says("jet.top needs a fixed body"));
  EXPECT_EQ(with("angular_velocity=2"), "accepted");
  EXPECT_THAT(refusal_with({"reference.length=1",
                            "body.post={shape='polygon', points=[[1,0.2],[1.5,0.2],[1,0.6]]}",
                            "body.post.jet.j={angle=180, arc=20, flow_rate=0}"}),
              says("meets no surface", "center"));
}

TEST(Jet, IsWarnedOfIfItFillsAClosedBox) {
  const auto warnings = [](const std::string& rate) {
    return parse_case(jet_text, "a.toml",
                      {"reference.speed=2", "boundary.*={type=wall}",
                       "body.post.jet.top.flow_rate=" + rate})
        .warnings;
  };
  EXPECT_THAT(warnings("0.1"), ::testing::ElementsAre(says("no outlet", "density by 5 %")));
  EXPECT_THAT(warnings("0.1*sin(20*pi*t)"), ::testing::IsEmpty());
}

TEST(SurfaceVelocity, IsSampledOnTheSurfaceOfAFixedBody) {
  EXPECT_EQ(tunnel({"body.post.surface_velocity=[y*t,1]"})
                .as<LatticeCase>()
                .model.bodies[0]
                .surface_velocity({0, 2}, 3),
            (Vec2{6, 1}));
  EXPECT_THAT(tunnel({"body.post.surface_velocity=[80*(y-0.5)*t,0]"}).warnings,
              ::testing::ElementsAre(says("surface_velocity reaches 8 m/s")));
  EXPECT_TRUE(advice_works({"body.post.surface_velocity=[13,0]"}, "must stay under 0.3"));
  EXPECT_THAT(beside_heaving({"body.post.surface_velocity=[1,0]"}), says("needs a fixed body"));
}

}  // namespace
}  // namespace wakeline::test
