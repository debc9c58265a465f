#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using water::Field;

/// Flat and clear, over a grey bed.
const Settings basin =
    plain + Settings{"output.swell=0", "bed.color='#808080'", "output.palette=off"};
const Settings rock{"body.rock={shape=circle, center=[0.2, 0.3], diameter=0.16}"};

TEST(WaterBloom, DecaysAsSpecifiedAndIsThenFloored) {
  WaterRun run(plain + Settings{"time.step=0.016666666667"});
  run.fill(Field::bloom, [](int i, int) { return i < 30 ? 0.8 : 0.00102; });
  run.advance(1);
  EXPECT_NEAR(run[Field::bloom][9][9], 0.8 * 0.975, 1e-5);
  EXPECT_EQ(run[Field::bloom][9][40], 0);
}

TEST(WaterBloom, GlowsEvenlyRoundItsSource) {
  WaterRun run(basin + Settings{"domain.size=[0.8, 0.8]", "output.colors.glow='#00ff00'"});
  run.fill(Field::bloom,
           [](int i, int j) { return std::abs(i - 39.5) < 6 && std::abs(j - 39.5) < 6; });
  const WaterFrame picture = run.picture({80, 80});
  EXPECT_GT(picture.level(48, 39), picture.level(70, 39) + 20);
  EXPECT_EQ(picture.level(48, 39, 2), picture.level(70, 39, 2)) << "the glow has no red";
  EXPECT_EQ(picture.level(70, 39), picture.level(5, 5));
  for (const auto& [i, j] : {std::pair{31, 39}, {39, 48}, {40, 31}})
    EXPECT_NEAR(picture.level(i, j), picture.level(48, 39), 1);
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

TEST(WaterPicture, HasItsTopRowFirstAndBlackBarsWhereTheFloorDoesNotFit) {
  WaterRun run(basin + rock + Settings{"output.colors.solid='#ff0000'"});
  const WaterFrame wide = run.picture({191, 90}), tall = run.picture({150, 130});
  EXPECT_EQ(wide.pixels.at(30 * 191 + 60) & 0xffff, 0) << "the rock";
  EXPECT_GT(wide.level(60, 60, 2), 150);
  EXPECT_THAT(
      (std::array{wide.level(19, 9), wide.level(170, 9), tall.level(9, 19), tall.level(9, 110)}),
      testing::Each(0));
  EXPECT_THAT(
      (std::array{wide.level(20, 9), wide.level(169, 9), tall.level(9, 20), tall.level(9, 109)}),
      testing::Each(wide.level(120, 20)));
  for (const Cell2 size : {Cell2{1, 1}, {3, 200}, {17, 2}})
    EXPECT_EQ(run.picture(size).pixels.size(), size[0] * size[1]);
}

TEST(WaterPicture, ShowsTheSameWaterOnAnyGrid) {
  const Settings rings{"initial.height=0.002*cos(60*sqrt((x - 0.5)^2 + (y - 0.2)^2))"};
  const auto picture = [](const Settings& settings) {
    return WaterRun(settings).picture({225, 135});
  };
  const WaterFrame coarse = picture(rings);
  const double of_the_rings = coarse.mean_distance_to(picture({}));
  for (const Settings& finer : {Settings{"domain.cells=150"},
                                {"domain.cells=400"},
                                {"domain.cells=225", "precision=double"}})
    EXPECT_LT(coarse.mean_distance_to(picture(rings + finer)), of_the_rings / 4) << finer[0];
}

TEST(WaterPicture, ARocksEdgeIsRoundAndSharpAtEightPixelsACell) {
  const WaterFrame picture =
      WaterRun(basin + rock + Settings{"output.colors={solid='#000000', deep='#0000ff'}"})
          .picture({600, 360});
  // The blue of each row tells where the edge crosses it, to a fraction of a pixel.
  std::vector<double> radii;
  for (int j = 200; j < 280; ++j) {
    double half_chord = 0;
    int partial = 0;
    for (int i = 160; i < 260; ++i) {
      half_chord += 1 - picture.level(i, j, 0) / 255.0;
      partial += int(picture.level(i, j, 0) > 0 && picture.level(i, j, 0) < 254);
    }
    EXPECT_LE(partial, 2);
    radii.push_back(std::hypot(half_chord, j - 239.5));
  }
  EXPECT_THAT(radii, testing::Each(testing::DoubleNear(radii[40], 0.2)));
  EXPECT_NEAR(radii[40], 64, 4) << "within half a cell";
}

TEST(WaterPicture, ACrestGathersTheLightThatItsFlanksLose) {
  const auto row = [](const char* height) {
    const WaterFrame picture =
        WaterRun(basin + Settings{"output.colors.sky='#000000'", height}).picture({300, 180});
    std::vector<int> levels(100);
    for (int i = 0; i < 100; ++i) levels[i] = picture.level(100 + i, 90);
    return levels;
  };
  const int flat = row("initial.height=0")[0];
  const std::vector<int> lit = row("initial.height=0.004*exp(-((x - 0.375)/0.02)^2)");
  EXPECT_NEAR(std::ranges::max_element(lit) - lit.begin(), 59, 2)
      << "a little down-sun of the crest";
  EXPECT_GT(std::ranges::max(lit), flat + 15);
  EXPECT_LT(std::ranges::min(lit), flat - 3);
}

TEST(WaterPicture, LowPressureDimplesTheSurfaceAndShadesTheBed) {
  WaterRun run(basin + Settings{"output.colors.sky='#000000'"});
  run.fill(Field::pressure,
           [](int i, int j) { return -0.2 * std::exp(-(squared(i - 37) + squared(j - 22)) / 4); });
  const WaterFrame picture = run.picture({300, 180});
  EXPECT_LT(picture.level(160, 78), picture.level(50, 50) - 5);
}

TEST(WaterPicture, ASolidShadesTheBedDownSun) {
  const WaterFrame picture = WaterRun(basin + rock).picture({300, 180});
  EXPECT_LT(picture.level(115, 75), picture.level(200, 50) - 20);
  EXPECT_EQ(picture.level(52, 156), picture.level(200, 50));
}

TEST(WaterPicture, TheBedDriftsWithTheCarrierIfAskedTo) {
  for (const bool drifts : {false, true}) {
    WaterRun run(plain + Settings{"output.swell=0", "water.carrier=[-1, 0]",
                                  fmt::format("bed.drifts={}", drifts)});
    const WaterFrame before = run.picture({150, 90}), after = run.advance(20).picture({150, 90});
    for (int i = 0; i < 150; ++i)
      EXPECT_NEAR(after.level(i, 40), before.level((i + 40 * int(drifts)) % 150, 40), 1) << i;
  }
}

TEST(WaterPicture, DrawsAnOarFromItsBladeUntilItIsLifted) {
  WaterRun run(basin + Settings{"input.radius=0.02"});
  const WaterFrame empty = run.picture({300, 180});
  run.send({.kind = water::Event::Kind::oar, .place = {0.5, 0.9}, .roll = 90, .azimuth = 90});
  const WaterFrame rowed = run.advance(1).picture({300, 180});
  EXPECT_GT(rowed.level(150, 168, 0), 200) << "a white blade";
  EXPECT_GT(rowed.level(150, 60, 2), rowed.level(150, 60, 0) + 50) << "a wooden shaft";
  EXPECT_EQ(run.send({.kind = water::Event::Kind::lift}).advance(1).picture({300, 180}).pixels,
            empty.pixels);
}

TEST(WaterPicture, IsTheSameOnAnyThreadsAndLeavesTheWaterAlone) {
  WaterRun run(regatta), shared(regatta, {.threads = 3}), unseen(regatta);
  // Each new size takes the place of an old one, and nothing may linger from step to step.
  for (const int width : {300, 40, 50, 60, 300}) run.advance(2).picture({width, 180});
  const WaterFrame picture = run.advance(2).picture({300, 180});
  EXPECT_EQ(shared.advance(12).picture({300, 180}).pixels, picture.pixels);
  EXPECT_EQ(run.solver.hash(), unseen.advance(12).solver.hash());
}

TEST(WaterPicture, IsAlikeOnEveryInstructionSet) {
  const Cell2 size{301, 180};
  const WaterFrame widest = WaterRun(regatta).advance(2).picture(size);
  for (const exec::InstructionSet set : exec::supported_instruction_sets()) {
    exec::Execution execution{.threads = 1};
    execution.instruction_set = set;
    EXPECT_LT(WaterRun(regatta, execution).advance(2).picture(size).mean_distance_to(widest), 0.05);
  }
}

}  // namespace
}  // namespace wakeline::test
