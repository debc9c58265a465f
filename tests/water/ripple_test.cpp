#include "wakeline/core/random.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using water::Field;

void ripple(const WaterRun& run, int steps) {
  for (int step = 0; step < steps; ++step) run.backend().ripple({}, step);
}

/// A ridge across a long channel, which splits into two of height 1 cell.
const Settings ridge = plain + Settings{"domain.size=[4, 0.08]", "water.ripple_speed=0.4",
                                        "initial.height=0.02*exp(-((x - 2.005)/0.08)^2)"};

/// The middle of the water that is raised beyond a column.
double crest_beyond(const WaterRun& run, int first) {
  const std::vector<double> row = run[Field::height][4];
  double sum = 0, moment = 0;
  for (int i = first; i < std::ssize(row); ++i) {
    sum += row[i];
    moment += i * row[i];
  }
  return moment / sum;
}

TEST(WaterRipples, TravelAtTheirSpeedThroughTheCarrier) {
  for (const auto& [speed, carrier] : {std::pair{0.4, 0.0}, {0.4, -0.3}, {1.2, 0.2}}) {
    WaterRun run(ridge + Settings{fmt::format("water.ripple_speed={}", speed),
                                  fmt::format("water.carrier=[{}, 0]", carrier)});
    ripple(run, 100);
    // At rest means level with the substep before, so the ridge splits half a substep early.
    const double substeps = run.solver.model().ripple_substeps();
    EXPECT_NEAR(crest_beyond(run, int(200 + 100 * carrier)),
                200 + 100 * (speed + carrier) + 0.5 * speed / substeps, 0.05);
  }
}

TEST(WaterRipples, AStandingWaveFollowsTheSchemesOwnRecurrence) {
  // Between the sides, which reflect, and too far from the ends to hear of them.
  WaterRun run(plain + Settings{"domain.size=[4, 0.2]", "water.ripple_speed=0.4",
                                "water.ripple_damping=2", "initial.height=0.01*cos(3*pi*y/0.2)"});
  ripple(run, 150);
  const double d = 0.02, k = 3 * std::numbers::pi / 20, decay = std::sqrt(1 - d);
  const double turn = std::acos((2 - d - squared(2 * 0.4 * std::sin(k / 2))) / (2 * decay));
  const double sine = (std::cos(turn) - decay) / std::sin(turn);
  const double height = std::pow(decay, 150) * (std::cos(150 * turn) + sine * std::sin(150 * turn));
  EXPECT_NEAR(run[Field::height][2][200], height * std::cos(2.5 * k), 1e-10);
}

TEST(WaterRipples, OpenEndsReflectUnderFivePercent) {
  for (const double carrier : {0.0, -0.1, 0.1, -1.2}) {
    WaterRun run(ridge + Settings{fmt::format("water.carrier=[{}, 0]", carrier)});
    ripple(run, 800);
    EXPECT_LT(run.largest(Field::height), 0.05) << carrier;
  }
}

TEST(WaterRipples, ASolidSendsThemBackUpsideDown) {
  WaterRun run(ridge);
  run.draw_wall({260, -1}, {260, 9});
  ripple(run, 300);
  EXPECT_NEAR(run[Field::height][4][200], -1, 0.02);
  EXPECT_LT(run.largest(Field::height, [](int i, int, double h) { return i >= 260 ? h : 0; }),
            1e-20);
}

TEST(WaterRipples, TheFastestThatTakeOneSubstepAreStable) {
  for (const double d : {0.0, 0.02, 0.5}) {
    const auto at = [&](double share) {
      return plain + Settings{fmt::format("water.ripple_speed={}", share * std::sqrt((2 - d) / 4)),
                              fmt::format("water.ripple_damping={}", 100 * d)};
    };
    EXPECT_EQ(WaterRun(at(1 + 1e-9)).solver.model().ripple_substeps(), 2);
    WaterRun run(at(1 - 1e-9));
    ASSERT_EQ(run.solver.model().ripple_substeps(), 1);
    for (const Field field : {Field::height, Field::earlier_height}) {
      run.fill(field, [](int i, int j) { return random_at({i, j}); });
    }
    ripple(run, 3000);
    EXPECT_LT(run.largest(Field::height), 2) << d;
  }
}

TEST(WaterRipples, ThoseThatOutrunTheCarrierAreStableAtItsInflow) {
  for (const auto& [speed, carrier] :
       {std::pair{0.05, 0.04}, {0.4, -0.39}, {0.4, 0.0}, {1.4, 1.3}, {6.0, 5.0}}) {
    WaterRun run(plain + Settings{fmt::format("water.ripple_speed={}", speed),
                                  fmt::format("water.carrier=[{}, {}]", carrier, speed / 4)});
    for (const Field field : {Field::height, Field::earlier_height}) {
      run.fill(field, [](int i, int j) { return random_at({i, j}); });
    }
    ripple(run, 2000);
    EXPECT_LT(run.largest(Field::height), 2) << speed;
  }
}

TEST(WaterRipples, PushTheWaterDownTheirSlopeUpToACap) {
  for (const double slope : {0.5, 10.0}) {
    WaterRun run(plain + Settings{"water.ripple_coupling=2"});
    for (const Field field : {Field::height, Field::earlier_height}) {
      run.fill(field, [&](int i, int) { return slope * i; });
    }
    ripple(run, 1);
    EXPECT_NEAR(run[Field::u][20][30], -0.02 * std::min(slope, 6.0), 1e-4);
    EXPECT_EQ(run[Field::v][20][30], 0);
  }
}

TEST(WaterRipples, ASourceHasASmallerSecondLobe) {
  WaterRun run(plain + Settings{"water.ripple_speed=0"});
  run.backend().ripple({{{{{20, 20}, {1, 0}, 2, 2}, {{40, 20}, {1, 0}, 2, 2}, 2.0}}}, 0);
  EXPECT_NEAR(run[Field::height][20][20], 2, 1e-3);
  EXPECT_NEAR(run[Field::height][20][40], 0.6, 1e-3);
}

TEST(WaterRipples, ASourceDoesNotDriftThroughAWall) {
  WaterRun run(plain + Settings{"water.carrier=[-1, 0]"});
  run.draw_wall({40, -1}, {40, 46});
  run.send({.kind = water::Event::Kind::ripple, .place = {0.8, 0.5}});
  EXPECT_GT(run.advance(10).largest(Field::height), 0.1);
  run.advance(30);
  EXPECT_EQ(run.largest(Field::height, [](int i, int, double h) { return i < 40 ? h : 0; }), 0);
}

TEST(WaterRipples, AFaintTouchMakesAFaintRing) {
  const auto height = [](double power) {
    return WaterRun(plain)
        .send({.place = {0.5, 0.5}, .power = power})
        .advance(5)
        .largest(Field::height);
  };
  EXPECT_NEAR(height(0.04) / height(1), 0.1, 1e-9);
}

TEST(WaterRipples, RepeatsAreDroppedForTwoSecondsAndNeighboursMoved) {
  const WaterRun run(plain);
  const water::Scheme scheme(run.solver.model());
  water::RippleSources sources(scheme);
  const auto offset_of_last = [&](Vec2 place, int step) {
    sources.drops(step);
    sources.add(place, 1, step);
    return norm(sources.drops(step).back().bump.center - scheme.place(place));
  };
  EXPECT_EQ(offset_of_last({0.2, 0.2}, 0), 0);
  sources.add({0.21, 0.2}, 1, 199);
  EXPECT_EQ(sources.drops(199).size(), 1);
  EXPECT_EQ(offset_of_last({0.21, 0.2}, 200), 0);
  EXPECT_THAT(offset_of_last({0.3, 0.2}, 200), testing::AllOf(testing::Gt(0), testing::Lt(6)));
  EXPECT_EQ(offset_of_last({0.6, 0.2}, 200), 0);
}

}  // namespace
}  // namespace wakeline::test
