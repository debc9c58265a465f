// Paths, springs and spin. The tunnel's post has a diameter of 0.2 m, or 20 cells, and one cell a
// step is 40 m/s.

#include <numbers>

#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::test {
namespace {

using std::numbers::pi;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr double displaced_mass = 2 * pi * 0.01;

/// Its motion starts on line 20. The natural frequency is 2 Hz.
const std::string sprung_text = tunnel_text + R"([body.post.motion]
type = "spring"
axes = ["y"]
mass_ratio = 3
reduced_velocity = 5
frequency_in = "vacuum"
max_offset = { y = 0.2 }
)";

/// Keys that name no table are the post's motion's.
Sets of_motion(Sets sets) {
  for (std::string& set : sets) {
    const std::string table = set.substr(0, set.find('.'));
    if (std::ranges::count(std::array{"body", "boundary", "lattice", "reference", "time"}, table) ==
        0) {
      set.insert(0, "body.post.motion.");
    }
  }
  return sets;
}

Case sprung(const Sets& sets = {}) {
  return parse_case(sprung_text, "tunnel.toml", at_usual_speed(of_motion(sets)));
}
std::string sprung_refusal(const Sets& sets) {
  return refusal(sprung_text, at_usual_speed(of_motion(sets)));
}

Sets prescribed(Sets sets) {
  sets.insert(sets.begin(), "type=prescribed");
  return of_motion(sets);
}

lattice::Motion motion_of(const Case& result) {
  return result.as<LatticeCase>().model.bodies[0].motion.value();
}
lattice::Motion::Spring spring_of(const Case& result, int freedom = Dof::y) {
  return motion_of(result).springs[freedom].value();
}

const std::string oval = "body.post={shape=ellipse, size=[0.4,0.1], center=[0.5,0.5]}";

TEST(PrescribedMotion, GivesPathsInMetresAndRadiansWithTheirRange) {
  const Case result = tunnel(prescribed({"offset=[0.1+0.2*t, 0.05*sin(6*pi*t)]"}));
  const lattice::Motion motion = motion_of(result);
  EXPECT_EQ(motion.pivot, (Vec3{0.5, 0.5}));
  EXPECT_DOUBLE_EQ(motion.paths[Dof::x](0.5), 0.2);
  EXPECT_FALSE(motion.paths[Dof::angle] || motion.external || motion.springs[0]);
  EXPECT_NEAR(norm(linear_part(motion.range.low) - Vec3{0.1, -0.05}), 0, 1e-7);
  EXPECT_NEAR(norm(linear_part(motion.range.high) - Vec3{0.3, 0.05}), 0, 1e-7);
  EXPECT_NEAR(result.as<LatticeCase>().motions[0].top_speed, std::hypot(0.2, 0.3 * pi), 1e-5);
  EXPECT_NEAR(norm(result.as<LatticeCase>().motions[0].frequency - DofVector{0, 3, 0}), 0, 0.02);

  const Case pitching = tunnel(prescribed({"angle=10*t", "pivot=[0.4,0.5]"}));
  EXPECT_DOUBLE_EQ(motion_of(pitching).paths[Dof::angle](1), radians(10));
  EXPECT_DOUBLE_EQ(motion_of(pitching).range.high[Dof::angle], radians(10));
  EXPECT_NEAR(pitching.as<LatticeCase>().motions[0].top_speed, 0.2 * radians(10), 1e-6);
}

TEST(PrescribedMotion, IsSampledOverALongRunWithoutKeepingTimeWithIt) {
  // Samples are 4096 steps apart on average, which is four periods.
  const Case result =
      tunnel(prescribed({"time.steps=4294967296", "offset=[0.1*sin(2*pi*t/0.256),0]"}));
  EXPECT_NEAR(motion_of(result).range.high.x(), 0.1, 1e-6);
  EXPECT_NEAR(result.as<LatticeCase>().motions[0].top_speed, 0.2 * pi / 0.256, 1e-4);
}

TEST(PrescribedMotion, IsAFiniteFormulaInTimeAlone) {
  EXPECT_THAT(refusal(tunnel_text + "motion = { type = 'prescribed', offset = [0, 'x*t'] }"),
              says(":20:46:", "body.post.motion.offset uses a coordinate", "t alone"));
  EXPECT_THAT(refusal_with({"body.post.angular_velocity=y"}), says("t alone"));
  EXPECT_THAT(refusal_with(prescribed({"offset=[0.01*sqrt(0.5-t),0]"})),
              says("nan", "t = 0.50025"));
}

TEST(PrescribedMotion, MustBeSlowEnoughAtItsFastestPoint) {
  const Sets fast = prescribed({"time.end=0.05", "offset=[13*t,0]"});
  EXPECT_TRUE(advice_works(fast, "13 m/s, which is 0.325 cells a step"));
  EXPECT_THAT(tunnel(prescribed({"time.end=0.05", "offset=[8*t,0]"})).warnings,
              ElementsAre(says("body.post.motion", "0.2 cells a step", "lattice.speed = 0.0425")));
  EXPECT_THAT(refusal_with(prescribed({"offset=[t>0.5 ? 0.01 : 0, 0]"})), says("40 m/s", "jump"));
  // Rolling, the top goes twice as fast as the centre.
  EXPECT_THAT(refusal_with(prescribed(
                  {"time.end=0.05", "offset=[7*t,0]", "body.post.angular_velocity=-70"})),
              says("14 m/s"));
}

TEST(MovingBody, IsSolidAndLargeEnough) {
  EXPECT_THAT(refusal(sprung_text, {"body.post.hollow=true"}), says("moves a hollow body"));
  EXPECT_TRUE(
      advice_works(prescribed({"body.post.diameter=0.07"}), "the least is 8 for a moving body"));
  EXPECT_EQ(refusal_with(prescribed({"body.post.diameter=0.08"})), "accepted");
}

TEST(Spin, SlidesACircleAndTurnsAnyOtherBody) {
  const lattice::Body circle =
      tunnel({"body.post.angular_velocity=3*t"}).as<LatticeCase>().model.bodies[0];
  EXPECT_FALSE(circle.motion);
  EXPECT_EQ(circle.angular_velocity({}, 2), 6);
  EXPECT_THAT(tunnel({"body.post.angular_velocity=80*t"}).warnings, ElementsAre(says("8 m/s")));
  EXPECT_FALSE(tunnel({"reference.length=1", oval}).as<LatticeCase>().model.bodies[0].motion);

  const auto turns = [](const Sets& sets) {
    const Box<Dof::count> range = motion_of(tunnel(sets)).range;
    return Vec2{range.low[Dof::angle], range.high[Dof::angle]};
  };
  const Vec2 rocking =
      turns({"reference.length=1", oval, "body.post.angular_velocity=-pi*sin(2*pi*t)"});
  EXPECT_NEAR(norm(rocking - Vec2{-1, 0}), 0, 2e-3);
  EXPECT_TRUE(rocking.x() < -1 && rocking.y() > 0);
  EXPECT_TRUE(std::isinf(turns({"reference.length=1", oval, "body.post.angular_velocity=7"}).x()));
  EXPECT_NEAR(turns(prescribed({"pivot=[0.45,0.5]", "body.post.angular_velocity=2"})).y(), 2, 1e-3);
  EXPECT_TRUE(std::isinf(turns(prescribed({})).y()));
}

TEST(Spin, ExcludesAnyOtherTurn) {
  EXPECT_THAT(refusal_with(prescribed({"angle=t", "body.post.angular_velocity=1"})),
              says("both turn the body"));
  EXPECT_THAT(sprung_refusal({"axes=[y,angle]", "body.post.angular_velocity=1"}),
              says("both turn the body", "initial_angular_velocity"));
  EXPECT_EQ(sprung_refusal({"body.post.angular_velocity=1"}), "accepted");
}

TEST(Spring, TakesItsFrequencyInVacuumOrInFluid) {
  const Case vacuum = sprung({"damping_ratio=0.1", "initial_offset=[0,0.1]"});
  EXPECT_DOUBLE_EQ(motion_of(vacuum).mass, 3 * displaced_mass);
  EXPECT_DOUBLE_EQ(spring_of(vacuum).stiffness, 3 * displaced_mass * 16 * pi * pi);
  EXPECT_DOUBLE_EQ(spring_of(vacuum).damping, 0.2 * 3 * displaced_mass * 4 * pi);
  EXPECT_EQ(spring_of(vacuum).initial_offset, 0.1);
  EXPECT_EQ(linear_part(motion_of(vacuum).range.low), (Vec3{0, -0.2}));
  EXPECT_NEAR(vacuum.as<LatticeCase>().motions[0].frequency.y(), std::sqrt(3), 1e-9);
  EXPECT_NEAR(vacuum.as<LatticeCase>().motions[0].top_speed, 0.2 * pi * std::sqrt(3), 1e-9);
  EXPECT_FALSE(motion_of(vacuum).springs[Dof::x]);

  const Case fluid = sprung({"damping_ratio=0.1", "frequency_in=fluid"});
  EXPECT_NEAR(spring_of(fluid).stiffness, 4 * displaced_mass * 16 * pi * pi, 1e-7);
  EXPECT_NEAR(spring_of(fluid).damping, 0.2 * 4 * displaced_mass * 4 * pi, 1e-9);
  EXPECT_DOUBLE_EQ(spring_of(sprung({"frequency_in=fluid", "mass=1", "added_mass=2"})).stiffness,
                   48 * pi * pi);
}

TEST(Spring, TakesAlternativesFromTheCommandLine) {
  EXPECT_EQ(spring_of(sprung({"stiffness=7", "damping_ratio=1", "damping=0.5"})).damping, 0.5);
  EXPECT_EQ(spring_of(sprung({"stiffness.y=7"})).stiffness, 7);
  EXPECT_DOUBLE_EQ(
      sprung({"natural_frequency=3"}).as<LatticeCase>().motions[0].frequency_in_vacuum.y(), 3);
  EXPECT_EQ(motion_of(sprung({"body.*.motion.max_offset.y=0.3"})).range.high.y(), 0.3);
  const Case swept = sprung({"body.b={shape=circle, diameter=0.1, center=[1,0.5]}",
                             "reference.length=1", "body.*.motion.reduced_velocity=4"});
  EXPECT_DOUBLE_EQ(swept.as<LatticeCase>().motions[0].frequency_in_vacuum.y(),
                   2.5);  // by its own diameter
  EXPECT_FALSE(swept.as<LatticeCase>().model.bodies[1].motion);
  EXPECT_THAT(sprung_refusal({"reduced_velocity.y=4"}), says("not a table", "whole value"));
}

TEST(Spring, TurnsAboutItsPivot) {
  const Sets vane{
      "reference.length=0.4", oval,
      "body.post.motion={type=spring, axes=[angle], pivot=[0.65,0.5], mass=2, frequency_in=fluid,"
      " reduced_velocity=5, initial_angle=40, initial_angular_velocity=1}"};
  const Case result = tunnel(vane);
  const double inertia = 2 * ((0.04 + 0.0025) / 4 + 0.0225);
  const double added = 2 * pi * (std::pow(0.04 - 0.0025, 2) / 8 + 0.04 * 0.0225);
  EXPECT_NEAR(motion_of(result).inertia[2][2], inertia, 1e-10);
  EXPECT_NEAR(norm(motion_of(result).center_of_mass - Vec3{0.5, 0.5}), 0, 1e-14);
  EXPECT_NEAR(spring_of(result, Dof::angle).stiffness, (inertia + added) * 4 * pi * pi, 1e-8);
  EXPECT_EQ(spring_of(result, Dof::angle).initial_offset, radians(40));
  EXPECT_EQ(spring_of(result, Dof::angle).initial_velocity, 1);
  EXPECT_TRUE(std::isinf(motion_of(result).range.high[Dof::angle]));

  const Case both =
      sprung({"axes=[y,angle]", "natural_frequency={angle=0, y=2}", "max_offset.angle=30",
              "moment_of_inertia=0.01", "center_of_mass=[0.52,0.5]", "offset=[t/2,0]"});
  EXPECT_EQ(spring_of(both, Dof::angle).stiffness, 0);
  EXPECT_DOUBLE_EQ(motion_of(both).inertia[2][2], 0.01);
  EXPECT_EQ(motion_of(both).range.high, (DofVector{0.5, 0.2, radians(30)}));
}

TEST(Spring, NamesWhatIsMissingOrAmiss) {
  const auto without = [](const std::string& line) {
    std::string text = sprung_text;
    return text.insert(text.find(line), "#");
  };
  EXPECT_THAT(refusal(without("frequency_in")), says(":24:20:", "needs frequency_in", "\"fluid\""));
  EXPECT_EQ(refusal(without("frequency_in"), of_motion({"stiffness=1", "damping=1"})), "accepted");
  EXPECT_THAT(refusal(without("frequency_in"), of_motion({"stiffness=1", "damping_ratio=1"})),
              says("damping_ratio needs frequency_in"));
  EXPECT_EQ(refusal(without("max_offset")), "accepted");
  EXPECT_THAT(refusal(without("mass_ratio")), says("needs density, mass_ratio or mass"));
  EXPECT_THAT(refusal(sprung_text + "stiffness = 1"), says("both reduced_velocity and stiffness"));
  EXPECT_THAT(sprung_refusal({"damping=-1"}), says("out of range", "at least 0"));
  EXPECT_THAT(sprung_refusal({"damping_ratio={y=-1}"}), says("damping_ratio.y = -1"));
  EXPECT_THAT(sprung_refusal({"stiffness={w=1}"}), says("unknown key", "x, y and angle"));
  EXPECT_THAT(sprung_refusal({"axes=[y,angle]", "stiffness=1"}), says("another unit", "by axis"));
  EXPECT_THAT(sprung_refusal({"axes=[y,angle]", "stiffness={y=1}"}), says("no value for angle"));
  EXPECT_THAT(sprung_refusal({"max_offset.x=1"}), says("max_offset.x is given", "does not list x"));
  EXPECT_THAT(sprung_refusal({"max_offset.y=inf"}), says("not finite"));
  EXPECT_THAT(sprung_refusal({"initial_velocity=[1,0]"}),
              says("initial_velocity is given", "list x"));
  EXPECT_THAT(sprung_refusal({"initial_offset=[0,-0.2]"}), says("leaves no room"));
  EXPECT_THAT(sprung_refusal({"initial_velocity=[0,13]"}), says("13 m/s"));
  EXPECT_THAT(sprung_refusal({"offset=[0,t]"}), says("offset prescribes y, which is on a spring"));
  EXPECT_THAT(sprung_refusal({"pivot=[0,0.5]", "mass=1", "moment_of_inertia=0.2"}),
              says("too small", "over 0.25"));
  EXPECT_THAT(sprung({"stiffness=0", "damping_ratio=0.1"}).warnings,
              ElementsAre(says("does not damp y")));
}

TEST(Spring, NeedsFiftyStepsInAPeriod) {
  EXPECT_EQ(sprung_refusal({"natural_frequency=80"}), "accepted");
  EXPECT_THAT(sprung_refusal({"natural_frequency=100"}), says("40 steps", "lattice.speed = 0.04 "));
  EXPECT_EQ(sprung_refusal({"natural_frequency=100", "lattice.speed=0.04"}), "accepted");
}

TEST(ExternalMotion, KeepsItsBounds) {
  const std::string external = "body.post.motion={type=external, max_speed=2, max_offset={y=0.1}}";
  const lattice::Motion circle = motion_of(tunnel({external}));
  EXPECT_TRUE(circle.external && std::isinf(circle.range.high[Dof::angle]));
  EXPECT_EQ(circle.max_speed, 2);

  Sets sets{"reference.length=1", oval, external};
  EXPECT_EQ(motion_of(tunnel(sets)).range.high, (DofVector{0, 0.1, 0}));
  sets.emplace_back("body.post.angular_velocity=1");
  EXPECT_THAT(refusal_with(sets), says("57.3", "max_offset.angle", "inf"));
  sets.emplace_back("body.post.motion.max_offset.angle=inf");
  EXPECT_TRUE(
      std::isinf(motion_of(parse_case(tunnel(sets).resolved, "a.toml")).range.low[Dof::angle]));

  EXPECT_THAT(refusal_with({external, "body.post.motion.max_offset={}"}), says("needs max_offset"));
  EXPECT_THAT(refusal_with({external, "body.post.motion.max_speed=12"}), says("0.3 cells a step"));
}

// Sound crosses the tunnel at 23.1 m/s, so its lowest mode along y is at 11.5 Hz.
TEST(Sound, IsWarnedOfAlongAnAxisThatReflectsIt) {
  const auto shaken = [](const std::string& offset, Sets sets = {}) {
    sets.push_back("offset=" + offset);
    return tunnel(prescribed(sets)).warnings;
  };
  const std::string wave = "0.01*sin(12*pi*t)";
  EXPECT_THAT(shaken("[0," + wave + "]"),
              ElementsAre(says("6 Hz", "0.52 of", "along y", "lattice.speed = 0.038")));
  EXPECT_THAT(shaken("[0," + wave + "]", {"lattice.speed=0.038"}), IsEmpty());
  EXPECT_THAT(shaken("[" + wave + ",0]"), IsEmpty());
  EXPECT_THAT(shaken("[" + wave + ",0]", {"boundary.x_max.scheme=zou-he"}),
              ElementsAre(says("2.08 of", "along x")));
  EXPECT_THAT(shaken("[0,0.1*tanh(20*t)]"), IsEmpty());
  EXPECT_THAT(shaken("[0,0]", {"pivot=[0.4,0.5]", "angle=" + wave}), ElementsAre(says("along y")));
  EXPECT_THAT(sprung({"frequency_in=fluid", "natural_frequency=4.5"}).warnings, IsEmpty());
  EXPECT_THAT(sprung({"frequency_in=fluid", "natural_frequency=5"}).warnings,
              ElementsAre(says("0.43 of")));
}

TEST(ResolvedCase, KeepsAMotion) {
  const Case first =
      sprung({"axes=[angle,y]", "reduced_velocity={angle=7, y=6.1}", "frequency_in=fluid",
              "damping_ratio=0.013", "pivot=[0.47,0.5]", "offset=[t/3,0]"});
  const Case second = parse_case(first.resolved, "case.toml");
  EXPECT_EQ(second.resolved, first.resolved);
  EXPECT_EQ(motion_of(second).range.high, motion_of(first).range.high);
  for (const int freedom : {Dof::y, Dof::angle}) {
    EXPECT_EQ(spring_of(second, freedom).stiffness, spring_of(first, freedom).stiffness);
    EXPECT_EQ(spring_of(second, freedom).damping, spring_of(first, freedom).damping);
  }
}

TEST(Continuation, LetsOnlyTheMaxOffsetOfAMotionChange) {
  const Case first = sprung({"axes=[y,angle]"});
  const auto resumed = [&](const std::string& set) {
    return resume_refusal(sprung({"axes=[y,angle]", set}), first);
  };
  EXPECT_EQ(resumed("max_offset={y=0.3, angle=90}"), "accepted");
  EXPECT_EQ(resumed("time.end=2"), "accepted");
  EXPECT_THAT(resumed("mass_ratio=4"), says("mass_ratio is 4, but the run to resume had 3"));
  EXPECT_THAT(resumed("damping_ratio={y=0.1}"), says("damping_ratio.y"));
}

TEST(SharedCases, AreReadAsTheyStand) {
  const auto folder = test_data("cases");
  if (!folder) GTEST_SKIP() << "needs WAKELINE_TEST_DATA";
  for (const std::string name : {"oscillating-cylinder.toml", "vibrating-cylinder.toml"}) {
    EXPECT_TRUE(read_case(*folder / name).as<LatticeCase>().model.bodies.at(0).motion) << name;
  }
}

}  // namespace
}  // namespace wakeline::test
