#include "wakeline/lattice/engine/lattice_engine.hpp"

#include <gmock/gmock.h>

#include "wakeline/examples/examples.hpp"
#include "wakeline/run/run_case.hpp"

namespace wakeline {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;

Case coarse_channel(std::vector<std::string> overrides) {
  overrides.insert(overrides.begin(), {"domain.spacing=0.01",
                                       "lattice={speed=0.05, collision=trt, walls=interpolated}"});
  return example("channel-cylinder").read(overrides);
}

std::string divergence_of(Case definition) {
  LatticeEngine engine(std::move(definition), {});
  run_to_end(engine);
  EXPECT_EQ(engine.status(), Status::diverged);
  EXPECT_LT(engine.step(), engine.definition().timing.steps);
  return engine.divergence().value_or("");
}

TEST(Engine, AveragesEveryStepOfTheWindow) {
  LatticeEngine engine(coarse_channel({"time.end=0.3", "time.average_from=0.1"}), {});
  Statistics expected;
  engine.run(600, {.step = [&] {
               const lattice::Readings& readings = engine.solver().readings();
               if (readings.step >= 200) expected.add(readings.bodies[0].force.x());
             }});
  const Averages averages = engine.averages();
  const int fx = 0, cd = BodyAverages::place_of_cd(engine.solver().model());
  EXPECT_EQ(engine.status(), Status::finished);
  EXPECT_EQ(averages.channels[0][fx].count(), 401);
  EXPECT_EQ(averages.channels[0][fx].mean(), expected.mean());
  EXPECT_DOUBLE_EQ(averages.channels[0][cd].max(), expected.max() / 0.05);
  EXPECT_EQ(averages.kinetic_energy.last(), engine.inspection().kinetic_energy);
}

TEST(Engine, StopsAfterEightQuietInspectionsWhateverTheCalls) {
  const Case definition = example("poiseuille").read({"time.steady_tolerance=1e-8"});
  LatticeEngine whole(definition, {}), pieces(definition, {});
  int quiet = 0;
  whole.run(definition.timing.steps, {.inspection = [&] {
              quiet = whole.inspection().change.value().ux < 1e-8 ? quiet + 1 : 0;
            }});
  EXPECT_EQ(whole.status(), Status::steady);
  EXPECT_EQ(quiet, 8);

  while (pieces.status() == Status::interrupted) {
    pieces.run(77);
    pieces.inspection();
  }
  EXPECT_EQ(pieces.step(), whole.step());
}

TEST(Engine, NeverCallsAFlowSteadyInItsFirstThousandSteps) {
  LatticeEngine engine(example("poiseuille").read({"time.steady_tolerance=0.5"}), {});
  run_to_end(engine);
  EXPECT_EQ(engine.step(), 1024 + 7 * LatticeEngine::inspection_interval);
}

TEST(Engine, WaitsForADriveThatStartsLate) {
  LatticeEngine engine(
      example("poiseuille")
          .read({"time.steady_tolerance=0.5", "boundary.y_max.velocity=[\"t > 15\", 0]"}),
      {});
  run_to_end(engine);
  EXPECT_EQ(engine.status(), Status::steady);
  EXPECT_GT(engine.solver().time(), 15);
}

TEST(Engine, WarnsOfABodyThatTheLatticeCannotSee) {
  const LatticeEngine engine(
      coarse_channel({"lattice.walls=stair-stepped",
                      "body.plate={shape=rectangle, size=[0.002, 0.2], center=[1, 0.2]}"}),
      {});
  EXPECT_THAT(engine.warnings(), Contains(HasSubstr("\"plate\" touches no fluid")));
}

TEST(Engine, PointsAtWhereAnInstabilityBegan) {
  EXPECT_THAT(divergence_of(coarse_channel({"body.cylinder.angular_velocity=500"})),
              HasSubstr("beside body \"cylinder\""));
}

TEST(Engine, WarnsIfItEndsUnsteady) {
  LatticeEngine engine(coarse_channel({"time.steady_tolerance=1e-9", "time.steps=300"}), {});
  run_to_end(engine);
  EXPECT_THAT(engine.warnings(), Contains(HasSubstr("time.steady_tolerance")));
}

TEST(Engine, WarnsIfTheDensityIsFarOff) {
  LatticeEngine engine(coarse_channel({"fluid.reynolds=1", "time.end=1.5", "time.average_from=1"}),
                       {});
  run_to_end(engine);
  EXPECT_THAT(engine.warnings(), Contains(HasSubstr("mean density")));
}

TEST(Engine, ReportsTheFlowMismatchOfTunnelsOnly) {
  LatticeEngine tunnel(coarse_channel({}), {}), box(example("poiseuille").read(), {});
  tunnel.run(10);
  box.run(10);
  EXPECT_NEAR(tunnel.flow_mismatch().value(), 1, 1e-6);  // nothing has reached the outlet yet
  EXPECT_EQ(box.flow_mismatch(), std::nullopt);
}

TEST(Engine, BlamesAnInletThatIsTooFast) {
  EXPECT_THAT(divergence_of(coarse_channel({"boundary.x_min.speed=\"1 + 20*t\""})),
              AllOf(HasSubstr("diverged by t = "), HasSubstr("x = "), HasSubstr("drives the flow"),
                    HasSubstr("lower lattice.speed")));
}

TEST(Engine, BlamesACoarseGrid) {
  EXPECT_THAT(divergence_of(example("cavity").read(
                  {"domain.cells=24", "lattice={speed=0.08, collision=bgk}"})),
              HasSubstr("too coarse for Re = 1000"));
}

TEST(Engine, GivesNoStrouhalNumberForTheSoundOfASteadyFlow) {
  LatticeEngine engine(
      example("spinning-cylinder")
          .read({"fluid.reynolds=20", "domain.size=[24, 12]", "domain.spacing=0.1",
                 "body.cylinder.center=[6, 6.03]", "body.cylinder.angular_velocity=0",
                 "initial.velocity=[0, 0]", "time.end=40", "time.average_from=20"}),
      {});
  run_to_end(engine);
  EXPECT_EQ((BodyAverages{engine.model(), engine.averages().channels[0]}.strouhal()), std::nullopt);
}

TEST(Examples, AllReadAndDescribeThemselves) {
  for (const Example& each : examples()) {
    EXPECT_EQ(each.read().name, each.name);
    EXPECT_GT(each.description().size(), 10U) << each.name;
  }
}

}  // namespace
}  // namespace wakeline
