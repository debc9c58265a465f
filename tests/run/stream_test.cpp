#include <gmock/gmock.h>

#include "support/settings.hpp"
#include "support/verdict.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/io/memory_state.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/run/checkpoint.hpp"
#include "wakeline/run/run_case.hpp"
#include "wakeline/run/variations.hpp"

namespace wakeline::test {
namespace {

using testing::HasSubstr;

Case stream(const Settings& settings) { return example("cylinder").read(settings); }
const lattice::Model& model_of(const Case& given) { return given.as<LatticeCase>().model; }

std::string refusal_of_stream(const Settings& settings) {
  return verdict_on([&] { stream(settings); });
}

const Settings ball{"body={ball={shape=sphere, diameter=1}}"};

TEST(Stream, ItsRecordedCaseGivesTheSameLayout) {
  for (const Settings& settings :
       {Settings{}, ball, Settings{"stream.span=2.7"}, Settings{"body.cylinder.span=5"},
        Settings{"fluid.reynolds=0.5"},
        ball + Settings{"stream.ground=fixed", "body.ball.center=[3, -2, 0.8]"},
        Settings{"body.far={shape=rectangle, size=[0.3, 2], center=[11.3, 4.7]}",
                 "body.near={shape=airfoil, naca=2412, chord=1, center=[3.1, -2]}"}}) {
    const Case first = stream(settings), again = parse_case(first.resolved, "case.toml");
    EXPECT_EQ(again.resolved, first.resolved);
    EXPECT_EQ(again.cell_updates(), first.cell_updates());
    for (const lattice::Body& body : model_of(first).bodies)
      EXPECT_EQ(model_of(first).level_of(body), model_of(first).finest_level());
    EXPECT_THAT(first.warnings, testing::IsEmpty());
  }
}

TEST(Stream, MakesRoomForAPathOverSoManyOfItsCoarsestSteps) {
  const Case heaving =
      stream({"time.steps=100",
              R"-(body.cylinder.motion={type=prescribed, offset=[0, "3 + sin(t / 2)"]})-"});
  EXPECT_EQ(model_of(heaving).level_of(model_of(heaving).bodies[0]),
            model_of(heaving).finest_level());
}

TEST(Stream, ResolvesTheBoundaryLayerIfMemoryAllows) {
  const Case small = stream(ball + Settings{"fluid.reynolds=1000"});
  EXPECT_EQ(small.validities[0].verdict, Validity::resolved);
  const Case cramped = parse_case(small.source, small.memory_bytes());
  EXPECT_LT(cramped.memory_bytes(), small.memory_bytes() / 2);
  EXPECT_THAT(cramped.validities[0].reason, HasSubstr("large-eddy simulation"));
}

TEST(Stream, AFluidsNameGivesWhatIsNotSet) {
  EXPECT_NEAR(model_of(stream({"fluid={name=Air}", "stream.speed=1e-3"})).viscosity, 1.46e-5, 1e-7);
  const Case heavy = stream({"fluid={name=water, density=2004}", "stream.speed=1e-5"});
  EXPECT_NEAR(model_of(heavy).viscosity, 5e-7, 1e-12);
}

TEST(Stream, RefusesWhatItCannotLayOut) {
  EXPECT_THAT(refusal_of_stream({"body={}"}), HasSubstr("no body"));
  EXPECT_THAT(refusal_of_stream({"body.cylinder.hollow=true"}), HasSubstr("hollow"));
  EXPECT_THAT(refusal_of_stream({"boundary.y_min.type=wall"}), HasSubstr("its own sides"));
  EXPECT_THAT(refusal_of_stream({"body.ball={shape=sphere, diameter=1, center=[4, 0, 0]}"}),
              HasSubstr("give it a span"));
  EXPECT_THAT(refusal_of_stream({"stream.ground=moving", "body.cylinder.center=[0, -3]"}),
              HasSubstr("under the ground"));
  EXPECT_THAT(refusal_of_stream(ball + Settings{"stream.cells=5000"}),
              HasSubstr("use stream.cells = "));
  EXPECT_THROW(parse_case(stream({}).resolved, "case.toml", Settings{"stream.cells=50"}),
               InputError);
}

TEST(Stream, AStudyRefinesAllLevelsTogether) {
  const Case given = stream({});
  for (const Variation& grid : refinements(given, 3)) {
    const Case finer = with_overrides(given, grid.overrides);
    EXPECT_EQ(model_of(finer).finest_level(), model_of(given).finest_level());
    EXPECT_NEAR(finer.discretisation.spacing, grid.size, 1e-12);
    EXPECT_TRUE(finer.timing.finds_window);
  }
}

TEST(Stream, FindsTheEndOfItsTransientWhateverThePauses) {
  const Case given = stream({"stream.cells=12"});
  LatticeEngine whole(given, {}), first(given, {}), second(given, {});
  run_to_end(whole);
  ASSERT_EQ(whole.status(), Status::steady);
  const Average lift = whole.averages().channels[0][4];
  EXPECT_NEAR(lift.meter.value().growth(), 1, 0.05);
  EXPECT_GT(lift.max(), 0.25);

  first.run(whole.average_from() + 3);
  MemoryState state;
  save_state(first, state);
  restore_state(second, state);
  run_to_end(second);
  EXPECT_EQ(second.step(), whole.step());
  EXPECT_EQ(second.averages().channels[0][4].mean(), lift.mean());
}

TEST(Stream, NeitherAFarBodyNorBuoyancyHidesTheShedding) {
  for (const char* setting :
       {"body.far={shape=circle, diameter=1, center=[0, 50]}", "fluid.gravity=[0, -1000]"}) {
    LatticeEngine engine(stream({"stream.cells=12", setting}), {});
    run_to_end(engine);
    EXPECT_NEAR(engine.averages().channels[0][4].standard_deviation(), 0.22, 0.02) << setting;
  }
}

TEST(Stream, APocketInAnOutlineIsNotPumpedFull) {
  const std::string keyhole =
      "[[-0.5, -0.3], [0.5, -0.3], [0.5, 0.3], [0.001, 0.3], [0.001, 0.05], [0.05, 0.05], [0.05, "
      "-0.05], [-0.05, -0.05], [-0.05, 0.05], [-0.001, 0.05], [-0.001, 0.3], [-0.5, 0.3]]";
  LatticeEngine engine(
      stream({"stream.cells=20", "fluid.reynolds=7000",
              "lattice={collision=central-moment, smagorinsky=0.1}",
              "body={a={shape=polygon, points=" + keyhole + "}}", "probe.pocket.at=[0, 0]"}),
      {});
  engine.run(300);
  EXPECT_FALSE(engine.divergence());
  EXPECT_LT(std::abs(engine.solver().readings().probes[0].pressure), 2);
}

TEST(Stream, ARecordedCaseFollowsANewSpeed) {
  EXPECT_EQ(model_of(parse_case(stream({}).resolved, "case.toml", Settings{"stream.speed=2"}))
                .reference_speed,
            2);
}

TEST(Stream, WaitsForAWakeThatIsSlowToShed) {
  LatticeEngine engine(stream({"stream.cells=12", "fluid.reynolds=56"}), {});
  run_to_end(engine);
  const Average lift = engine.averages().channels[0][4];
  EXPECT_GT(lift.max(), 0.07);
  EXPECT_NEAR(lift.meter.value().growth(), 1, 0.05);
}

}  // namespace
}  // namespace wakeline::test
