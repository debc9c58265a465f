#include <regex>

#include "support/verdict.hpp"
#include "wakeline/wind/streaks.hpp"
#include "wind/wind_cases.hpp"

namespace wakeline::test {
namespace {

using testing::AllOf, testing::HasSubstr;
using wind::Field;

const Settings defaults{"wind={}", "fluid.kinematic_viscosity=1e-5"};
const Settings tunnel =
    between_slip_planes + Settings{"domain.periodic=[y]", "boundary.x_min={type=inlet, speed=5}",
                                   "boundary.x_max.type=outlet"};

double zero(const Vec3& /*point*/) { return 0; }

std::string refusal_of_nests(const Settings& settings) {
  return verdict_on([&] { wind_box(settings); });
}

TEST(WindNests, BoxesGetTheLevelsBetweenAndSizesWhoseTransformsAreFast) {
  const Case definition =
      wind_box(between_slip_planes + nests +
               Settings{"refine.b={center=[260, 115, 70], size=[40, 110, 40]}"});
  const wind::Model& model = definition.as<WindCase>().model;
  ASSERT_EQ(model.nests.size(), 3);
  EXPECT_EQ(model.anchor_level, 2);
  EXPECT_EQ(model.patch_at({120, 120, 20}), 3);
  EXPECT_EQ(model.patch_at({120 + 320, 120, 20}), 3);
  EXPECT_EQ(model.patch_at({260, 115, 20}), 0);
  EXPECT_EQ(model.mesh_of(model.patch_at({260, 115, 70})).grid().cells, (Cell3{8, 24, 8}));
}

TEST(WindNests, MassIsConservedOnEveryLevelAfterEveryStep) {
  const Settings thin_air{"atmosphere.density=hydrostatic"};
  for (const Settings& settings : {Settings{}, tunnel, stretched + thin_air}) {
    WindRun run(settings + gusty + nests + defaults);
    for (int step = 0; step < 10; ++step)
      EXPECT_LT(run.advance(1).solver.inspect().divergence, 1e-14) << step;
  }
}

TEST(WindNests, OverTerrainMassIsConservedToTheProjectionsTolerance) {
  for (const auto& [precision, limit] : {std::pair{"double", 1e-8}, {"float", 3e-4}}) {
    WindRun run(nested_weather + Settings{std::string("precision=") + precision});
    for (int step = 0; step < 5; ++step)
      EXPECT_LT(run.advance(1).solver.inspect().divergence, limit) << step;
  }
}

TEST(WindNests, AUniformStreamCrossesThemUnchangedInAnyDirection) {
  for (const char* advection : {"centered", "upwind5"}) {
    WindRun run(nests + Settings{"initial.velocity=[5, -2, 1]",
                                 std::string("wind.advection=") + advection});
    run.advance(20);
    EXPECT_LT(run.error(Field::u, [](const Vec3&) { return 5.0; }), 1e-12);
    EXPECT_LT(run.error(Field::v, [](const Vec3&) { return -2.0; }), 1e-12);
    EXPECT_LT(run.error(Field::w, [](const Vec3&) { return 1.0; }), 1e-12);
  }
}

TEST(WindNests, AShearedStreamCrossesThemUnchangedOnStretchedLevels) {
  WindRun run(
      stretched + nests + defaults +
      Settings{"initial.velocity=['4 + z/50', '1 - z/100', 0]", "fluid.kinematic_viscosity=1e-12"});
  run.advance(20);
  EXPECT_LT(run.error(Field::u, [](const Vec3& at) { return 4 + at.z() / 50; }), 1e-11);
  EXPECT_LT(run.error(Field::v, [](const Vec3& at) { return 1 - at.z() / 100; }), 1e-11);
  EXPECT_LT(run.error(Field::w, zero), 1e-11);
}

TEST(WindNests, AStratifiedAtmosphereStaysAtRest) {
  for (const char* ground : {"0", "15 + 12*sin(2*pi*x/160) * cos(2*pi*y/120)"}) {
    Settings settings = stretched + nests + defaults +
                        Settings{
                            "atmosphere={potential_temperature='300 + (z/50)^2', "
                            "density=hydrostatic}",
                            "fluid.kinematic_viscosity=1e-12"};
    if (ground[0] != '0') settings.push_back(std::string("terrain.height=") + ground);
    WindRun run(settings);
    run.advance(20);
    for (int c = 0; c < 3; ++c) EXPECT_LT(run.error(Field(c), zero), 1e-10);
  }
}

TEST(WindNests, OverTerrainANestThatSpansAPeriodHasNoSeam) {
  const auto flow = [](int shift) {
    WindRun run(between_slip_planes + defaults +
                Settings{"domain.size=[320, 40, 160]", "initial.velocity=[5, 0, 0]",
                         fmt::format("terrain.height=10 + 10*sin(2*pi*(x - {})/320)", 5 * shift),
                         "refine.a={center=[160, 20, 0], size=[320, 40, 120]}"});
    std::vector<double> u = run.advance(10).values(Field::u, 1);
    for (auto row = u.begin(); row != u.end(); row += 64) std::rotate(row, row + shift, row + 64);
    return u;
  };
  EXPECT_THAT(flow(16), testing::Pointwise(testing::DoubleNear(1e-8), flow(0)));
}

TEST(WindNests, InterfacesMakeNoHeat) {
  WindRun run(between_slip_planes + gusty + nests + defaults +
              Settings{"time.step=0.1", "initial.warming=exp(-((x - 80)^2 + (z - 40)^2) / 30^2)"});
  const auto heat = [&] {
    return wind::mean_flow(run.solver.subdomain(), run.mesh().cells()).temperature;
  };
  const double before = heat();
  for (int n = 0; n < 4; ++n) {
    run.advance(50);
    EXPECT_NEAR(heat() / before, 1, 1e-4);
  }
}

/// A Gaussian vortex about z, in a stream of 5 m/s. Its swirl peaks at 1 m/s.
Settings vortex_of(double radius) {
  const std::string swirl =
      fmt::format("exp(0.5 - ((x - 200)^2 + (y - 160)^2) / (2 * {0}^2)) / {0}", radius);
  return defaults +
         Settings{
             "domain.size=[800, 320, 20]", "time.step=0.4",
             "refine.a={center=[200, 160, 10], size=[240, 200, 20]}",
             fmt::format("initial.velocity=['5 - (y - 160) * {0}', '(x - 200) * {0}', 0]", swirl)};
}

TEST(WindNests, AVortexLeavesABoxBehindAsItFoundIt) {
  for (const double radius : {15.0, 30.0}) {
    WindRun run(vortex_of(radius));
    double left = 0;
    run.advance(140);
    for (int n = 0; n < 8; ++n) {
      run.advance(5);
      left = std::max({left,
                       run.error(
                           Field::u, [](const Vec3&) { return 5.0; }, 1),
                       run.error(Field::v, zero, 1)});
    }
    EXPECT_LT(left, 0.02) << radius;
  }
}

/// Taylor and Green's, in a stream.
std::string vortices_in(Vec2 stream) {
  return fmt::format(
      "initial.velocity=['{} + sin(pi*x/160) * cos(pi*y/160)', "
      "'{} - cos(pi*x/160) * sin(pi*y/160)', 0]",
      stream.x(), stream.y());
}

TEST(WindNests, CarriedVorticesConvergeAtTheSecondOrder) {
  const auto error = [](int cells) {
    WindRun run({"wind={closure=none}", "fluid.kinematic_viscosity=2",
                 fmt::format("domain.size=[320, 320, {}]", 640.0 / cells),
                 fmt::format("domain.spacing={}", 320.0 / cells),
                 fmt::format("time.step={}", 8.0 / cells),
                 "refine.a={center=[160, 160, 0], size=[120, 120, 100]}", vortices_in({4, 2})});
    const double time = run.advance(5 * cells).solver.time(), k = std::numbers::pi / 160;
    return run.error(Field::u, [&](const Vec3& at) {
      return 4 + std::exp(-4 * k * k * time) * std::sin(k * (at.x() - 4 * time)) *
                     std::cos(k * (at.y() - 2 * time));
    });
  };
  const double coarse = error(32), fine = error(64);
  EXPECT_LT(coarse, 0.03);
  EXPECT_GT(std::log2(coarse / fine), 1.8);
}

TEST(WindNests, ThePressureHasNoStepAtAnInterface) {
  WindRun run({"wind={closure=none}", "domain.size=[320, 320, 20]",
               "refine.a={center=[130, 130, 0], size=[60, 60, 100]}", "probe.p.at=[141, 137, 10]",
               "sensor.s={center=[141, 137, 10], size=[5, 5, 20]}", vortices_in({0, 0})});
  const wind::Readings& now = run.advance(2).solver.readings();
  const auto exact = [](double x, double y) {
    return 0.3 * (std::cos(std::numbers::pi * x / 80) + std::cos(std::numbers::pi * y / 80));
  };
  EXPECT_NEAR(now.probes[0].pressure, exact(141, 137), 0.01);
  EXPECT_NEAR(now.sensors[0].pressure, exact(142.5, 137.5), 0.01);
}

TEST(WindNests, TheSourceSumsToTheForce) {
  WindRun run(nested_weather);
  const wind::Turbines::Result& farm = run.advance(3).solver.readings().farm;
  ASSERT_GT(norm(farm.loads[0].force), 1000);
  EXPECT_LT(norm(farm.source + farm.loads[0].force), 1e-12 * norm(farm.loads[0].force));
}

TEST(WindNests, TheAnchorLevelSetsTheKernelsWidth) {
  const auto width = [](const Settings& more) {
    return wind_box(nested_weather + more).as<WindCase>().model.turbines[0].width;
  };
  EXPECT_EQ(width({}), 2.5);
  EXPECT_EQ(width({"wind.anchor_level=1", "refine.a={center=[120, 120, 30], size=[80, 90, 60]}",
                   "refine.b={center=[230, 100, 70], size=[20, 20, 20], level=2}"}),
            5);
}

TEST(WindNests, ThreadsChangeNoBit) {
  const Settings large = nested_weather + Settings{"domain.spacing=5", "time.step=0.025",
                                                   "turbine.a.kernel_width=2", "precision=float"};
  const std::uint64_t alone = WindRun(large).advance(3).solver.flow().hash();
  for (const int threads : {2, 3})
    EXPECT_EQ(WindRun(large, {.threads = threads}).advance(3).solver.flow().hash(), alone);
}

TEST(WindNests, ARotorOffTheAnchorLevelIsRefusedWithABoxThatWorks) {
  for (const Settings& misplaced :
       {Settings{"turbine.a.hub=[145, 118, 20]"}, Settings{"turbine.a.hub=[130, 118, 100]"}}) {
    const std::string refusal = refusal_of_nests(nested_weather + misplaced);
    EXPECT_THAT(refusal, HasSubstr("\"a\" or its kernel leaves level 2"));
    std::smatch box;
    ASSERT_TRUE(std::regex_search(refusal, box, std::regex("(center = .*) and (size = .*\\])")));
    const std::string remedy = fmt::format("refine.a={{{}, {}, level=2}}", box.str(1), box.str(2));
    EXPECT_EQ(refusal_of_nests(nested_weather + misplaced + Settings{remedy}), "accepted");
  }
}

TEST(WindNests, OneBoxIsOfferedForAFarmAndAWakeThatLeavesItsBoxIsWarnedOf) {
  const auto disk = [](const char* name, int x) {
    return fmt::format(
        "turbine.{}={{model=disk, hub=[{}, 120, 50], diameter=40, "
        "thrust_coefficient=0.8}}",
        name, x);
  };
  const Settings pair = tunnel + gusty +
                        Settings{"domain.size=[640, 240, 140]", disk("a", 150), disk("b", 400),
                                 "refine.far={center=[550, 120, 50], size=[40, 40, 40]}"};
  EXPECT_THAT(refusal_of_nests(pair),
              AllOf(HasSubstr("and so do 1 more"), HasSubstr("center = [275, 120, 50]")));
  const Settings first = pair + Settings{"refine.a={center=[150, 120, 50], size=[80, 120, 120]}"};
  const auto is_warned = testing::Contains(HasSubstr("crosses coarser cells"));
  EXPECT_THAT(
      wind_box(first + Settings{"refine.b={center=[400, 120, 50], size=[80, 120, 120]}"}).warnings,
      is_warned);
  EXPECT_THAT(
      wind_box(first + Settings{"refine.b={center=[320, 120, 50], size=[240, 120, 120]}"}).warnings,
      testing::Not(is_warned));
}

TEST(WindNests, WhatCannotBeNestedIsRefused) {
  const auto refusal = [](const std::string& setting) {
    return refusal_of_nests(nested_weather + Settings{setting});
  };
  EXPECT_THAT(refusal("wind.anchor_level=1"),
              AllOf(HasSubstr("lies under cells finer"), HasSubstr("out of the box with center")));
  EXPECT_THAT(refusal("wind.anchor_level=3"), HasSubstr("the finest level is 2"));
  EXPECT_THAT(refusal("turbine.a.hub=[30, 118, 20]"), HasSubstr("no box can hold it"));
  EXPECT_THAT(refusal("refine.c={center=[10, 50, 50], size=[20, 20, 20]}"),
              HasSubstr("too near an inlet"));
  EXPECT_THAT(refusal("refine.c={center=[900, 50, 50], size=[20, 20, 20]}"),
              HasSubstr("outside the domain"));
  EXPECT_THAT(refusal("refine.c={center=[160, 120, 50], size=[200, 200, 200], level=8}"),
              HasSubstr("the boxes need"));
  EXPECT_THAT(refusal("time.step=0.8"), HasSubstr("the Courant number"));
}

TEST(WindNests, AYawThatWouldLeaveTheBoxIsRefused) {
  WindRun run(between_slip_planes + gusty + nests +
              Settings{"turbine.a={model=disk, hub=[135, 120, 20], diameter=20, "
                       "thrust_coefficient=0.8, yaw=0, kernel_width=1}"});
  run.solver.set_yaw(0, radians(10));
  EXPECT_THAT([&] { run.solver.set_yaw(0, radians(60)); },
              testing::ThrowsMessage<InputError>(HasSubstr("would leave level 2")));
}

TEST(WindNests, StreaksDriftOnlyAwayFromThem) {
  const Case definition = wind_box(
      between_slip_planes + gusty +
      Settings{"domain.size=[1000, 240, 140]", "boundary.z_min={type=wall, roughness=0.05}",
               "refine.a={center=[300, 120, 20], size=[200, 80, 40]}"});
  const wind::Model& model = definition.as<WindCase>().model;
  const std::vector<double> drift = wind::streak_drift(model);
  EXPECT_THAT(std::span(drift).subspan(20, 20), testing::Each(0));
  EXPECT_GT(std::ranges::max(drift), 0.5);
  EXPECT_TRUE(wind::streak_drift(model.models_of_nests().front()).empty());
}

}  // namespace
}  // namespace wakeline::test
