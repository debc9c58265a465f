// Cases that are well formed but cannot run.

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::test {
namespace {

TEST(CaseBoundaries, MustMatchThePeriodicAxes) {
  EXPECT_THAT(refusal(edited("y_max = { type = \"wall\" }", "")), says(":9:", "needs y_max"));
  EXPECT_THAT(refusal_with({"domain.periodic=y"}), says(":12:1:", "y_min is on the periodic axis"));
}

TEST(CaseBoundaries, RefuseWhatTheMethodCannotDo) {
  EXPECT_THAT(refusal_with({"boundary.y_min.velocity=[0,2]"}), says("through the wall", "inlet"));
  EXPECT_THAT(
      refusal_with({"boundary.x_min.scheme=zou-he", "boundary.y_max={type=outlet, scheme=zou-he}"}),
      says("x_min and y_max share a corner"));
}

TEST(CaseBoundaries, NeedAnOutletUnlessTheInletsBalance) {
  EXPECT_THAT(refusal_with({"boundary.x_max.type=wall"}), says(":10:", "no outlet", "2 m²/s"));
  Sets balanced{"reference.speed=2", "boundary.x_max={type=inlet, speed=-3, profile=parabolic}"};
  EXPECT_EQ(refusal_with(balanced), "accepted");
  balanced.emplace_back("boundary.x_max.ramp=0.001");
  EXPECT_THAT(refusal_with(balanced), says("no outlet"));
}

TEST(CaseFormulas, AreSampledWhereAndWhenTheyApply) {
  const auto inlet = [](const std::string& speed) {
    return refusal(edited("speed = 2.0", "speed = '" + speed + "'"), {"reference.speed=2"});
  };
  EXPECT_THAT(inlet("2*sine(y)"), says(":10:35:", "cannot read the formula"));
  EXPECT_THAT(inlet("1+z"), says("z", "two dimensions"));
  EXPECT_THAT(inlet("log(y)"), says(":10:35:", "y = 0"));
  EXPECT_THAT(inlet("sqrt(0.9-t)"), says(":10:35:", "nan"));
  EXPECT_EQ(inlet("sqrt(1.1-t)"), "accepted");
  EXPECT_THAT(refusal_with({"initial.velocity=[0,sqrt(x-1)]"}), says("nan"));
}

TEST(CaseScales, AreRequiredWhereAmbiguous) {
  EXPECT_THAT(refusal_with({"boundary.x_min.profile=parabolic"}),
              says("reference.speed is required", "peak or its mean"));
  EXPECT_THAT(refusal_with({"boundary.x_min.speed=1+y"}), says("reference.speed", "varies"));
  EXPECT_THAT(refusal_with({"boundary.y_min.velocity=[1,0]"}), says("reference.speed", "differ"));
  EXPECT_EQ(refusal_with({"boundary.y_min.velocity=[2,0]"}), "accepted");
  EXPECT_THAT(refusal_with({"boundary.*={type=wall}"}), says("no inlet, moving wall"));
  EXPECT_THAT(refusal_with({"body.b={shape=circle, diameter=0.3, center=[1,0.5]}"}),
              says("reference.length is required", "differ"));
  EXPECT_THAT(refusal_with({"body.post={shape=ellipse, size=[0.3,0.2], center=[1,0.5]}"}),
              says("reference.length", "no diameter or chord"));
}

TEST(CasePlacement, KeepsEverythingInReachOfTheDomain) {
  EXPECT_THAT(refusal(edited("[0.5, 0.5]", "[3, 0.5]")), says(":18:10:", "outside the domain"));
  EXPECT_THAT(refusal_with({"body.post.center=[-0.09,-0.09]"}), says("outside the domain"));
  EXPECT_EQ(refusal_with({"body.post.center=[0.5,-0.05]"}), "accepted");
  EXPECT_THAT(refusal_with({"body.post.diameter=200"}), says("covers the whole domain"));
  EXPECT_THAT(refusal_with({"probe.p.at=[2.002,0]"}), says("probe.p", "x = 0 to 2"));
  EXPECT_THAT(refusal_with({"force.f={acceleration=[1,0], center=[5,5], size=[1,1]}"}),
              says("force.f is outside"));
  EXPECT_THAT(refusal_with({"body.post={shape=svg, path=absent.svg, width=1, center=[1,1]}"}),
              says("cannot open \"absent.svg\"", "relative to the case file"));
}

TEST(CasePlacement, AllowsOneDomainLengthPastAPeriodicEdge) {
  const std::string text = edited("y_min = { type = \"wall\" }\ny_max = { type = \"wall\" }", "");
  EXPECT_THAT(
      parse_case(text, "a.toml",
                 {"domain.periodic=y", "body.post.center=[0.5,1.9]", "probe.p.at=[0.5,0.9]"})
          .warnings,
      ::testing::ElementsAre(says("probe.p", "inside")));
  EXPECT_THAT(refusal(text, {"domain.periodic=y", "body.post.center=[0.5,1.95]"}),
              says("past a periodic edge"));
}

TEST(CaseResolution, GivesASpacingThatResolvesTheBodiesAndTheDomain) {
  EXPECT_TRUE(advice_works({"body.post.diameter=0.02"}, "2 cells across"));
  EXPECT_EQ(refusal_with({"body.post.diameter=0.03"}), "accepted");
  EXPECT_TRUE(advice_works({"body={}", "fluid.reynolds=5", "domain.cells=4"}, "at least 3 cells"));
}

TEST(CaseResolution, NamesTheFinestGridThatFitsInMemory) {
  // The relaxation time is out of range too, until the grid fits.
  const std::string message = refusal_with({"domain.spacing=2e-7"});
  ASSERT_THAT(message, says("10000000 × 5000000 cells needs", "GiB"));
  const double finest = std::stod(message.substr(message.rfind('=') + 1));
  const auto at = [](double spacing) {
    return refusal_with({fmt::format("domain.spacing={}", spacing), "fluid.reynolds=1000"});
  };
  EXPECT_EQ(at(finest), "accepted");
  EXPECT_THAT(at(0.98 * finest), says("memory"));
  EXPECT_THAT(refusal_with({"domain.spacing=1e-25"}), says("along an axis", "finest grid"));
}

RC_GTEST_PROP(CaseResolution, GivesRelaxationAdviceThatWorks, ()) {
  const auto anywhere = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
  };
  const Sets sets{"lattice.collision=trt",
                  fmt::format("fluid.reynolds={}", std::pow(10, anywhere(-300, 700) / 100.0)),
                  fmt::format("lattice.speed={}", anywhere(5, 91) / 1000.0),
                  fmt::format("domain.cells={}", anywhere(30, 1000))};
  RC_PRE(refusal_with(sets) != "accepted");
  const auto result = advice_works(sets, "the relaxation time is");
  if (!result) RC_FAIL(result.message());
}

TEST(CaseResolution, AcceptsTheEndsOfTheRelaxationRange) {
  EXPECT_DOUBLE_EQ(tunnel({"fluid.reynolds=600"}).as<LatticeCase>().model.relaxation_time(), 0.505);
  EXPECT_DOUBLE_EQ(tunnel({"fluid.reynolds=1.2"}).as<LatticeCase>().model.relaxation_time(), 3);
  EXPECT_THAT(refusal_with({"fluid.reynolds=750", "lattice.collision=trt"}),
              says("0.504", "domain.spacing = 0.008", "lattice.speed = 0.0625"));
}

}  // namespace
}  // namespace wakeline::test
