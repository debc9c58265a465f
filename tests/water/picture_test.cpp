#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using water::Field;

TEST(WaterBloom, DecaysAsSpecifiedAndIsThenFloored) {
  WaterRun run(plain + Settings{"time.step=0.016666666667"});
  run.fill(Field::bloom, [](int i, int) { return i < 30 ? 0.8 : 0.00102; });
  run.advance(1);
  EXPECT_NEAR(run[Field::bloom][9][9], 0.8 * 0.975, 1e-5);
  EXPECT_EQ(run[Field::bloom][9][40], 0);
}

TEST(WaterBloom, GlowsEvenlyRoundItsSource) {
  WaterRun run(plain + Settings{"domain.size=[0.8, 0.8]", "output.swell=0"});
  run.fill(Field::bloom,
           [](int i, int j) { return std::abs(i - 39.5) < 6 && std::abs(j - 39.5) < 6; });
  run.solver.compose_picture();
  const WaterField picture = run[Field::picture];
  EXPECT_GT(picture[39][39], picture[39][48]);
  EXPECT_GT(picture[39][48], picture[39][70]);
  EXPECT_EQ(picture[39][70], picture[5][5]);
  EXPECT_THAT((std::array{picture[39][31], picture[48][39], picture[31][40]}),
              testing::Each(picture[39][48]));
}

TEST(WaterFoam, EntersUpstreamAndDriftsWithTheCarrier) {
  WaterRun run(plain + Settings{"water.carrier=[-2, 0]", "water.foam=true"});
  const WaterField before = run.advance(20)[Field::foam];
  EXPECT_GT(run.largest(Field::foam), 0.1);
  EXPECT_EQ(run.largest(Field::foam, [](int i, int, double foam) { return i < 35 ? foam : 0; }), 0);
  EXPECT_LT(run.advance(10).largest(Field::foam,
                                    [&](int i, int j, double foam) {
                                      return i < 55 ? foam - before[j][i + 20] * std::exp(-0.012)
                                                    : 0;
                                    }),
            1e-12);
}

TEST(WaterPicture, HasThePalettesColoursAndItsTopRowFirst) {
  for (const water::Palette& palette : water::palettes) {
    WaterRun run({fmt::format("output.palette={}", palette.name),
                  "body.rock={shape=circle, center=[0.2, 0.35], diameter=0.16}"});
    std::vector<std::uint32_t> pixels;
    run.solver.paint(pixels);
    EXPECT_EQ(pixels.at(10 * 75 + 20), palette.solid);
    EXPECT_NE(pixels.at(35 * 75 + 20), palette.solid);
  }
}

TEST(WaterPicture, LightsOneSideOfARippleAndLeavesTheWaterAlone) {
  WaterRun run(regatta +
               Settings{"output.swell=0", "initial.height=0.01*exp(-((x - 0.155)/0.04)^2)"});
  WaterRun unseen(regatta + Settings{"initial.height=0.01*exp(-((x - 0.155)/0.04)^2)"});
  run.solver.compose_picture();
  EXPECT_GT(run[Field::picture][9][12], run[Field::picture][9][18]);
  for (int step = 0; step < 10; ++step) run.advance(1).solver.compose_picture();
  EXPECT_EQ(run.solver.hash(), unseen.advance(10).solver.hash());
}

}  // namespace
}  // namespace wakeline::test
