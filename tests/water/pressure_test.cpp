#include "wakeline/core/random.hpp"
#include "wakeline/core/statistics.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using water::Field;

/// The rms divergence that a projection leaves, over that which it found.
double share_left(const WaterRun& run) {
  const double before = run.solver.inspect().rms_divergence;
  run.backend().project();
  return run.solver.inspect().rms_divergence / before;
}

double worst_share_left(WaterRun& run) {
  double worst = 0;
  for (int step = 0; step < 20; ++step) {
    run.advance(1).backend().advect(step);
    worst = larger_or_nan(worst, share_left(run));
  }
  return worst;
}

TEST(WaterPressure, MultigridCutsTheDivergenceAHundredfoldOnAnyGrid) {
  for (const char* size : {"[0.75, 0.45]", "[1.28, 0.64]", "[2.57, 0.33]", "[0.61, 1.93]"}) {
    WaterRun run(regatta + Settings{fmt::format("domain.size={}", size)});
    EXPECT_LE(worst_share_left(run), 0.01) << size;
  }
}

TEST(WaterPressure, AndWithThinWallsAndClosedPools) {
  WaterRun run(regatta + Settings{"domain.size=[1.92, 1.08]"});
  run.draw_wall({101, 9}, {101, 97});
  run.draw_wall({120, -1}, {170, 109});
  const std::array<Vec2, 4> pool{{{10, 60}, {41, 63}, {30, 99}, {10, 60}}};
  for (int side = 0; side < 3; ++side) run.draw_wall(pool[side], pool[side + 1]);
  EXPECT_LE(worst_share_left(run), 0.01);
  EXPECT_EQ(run.solver.shortfalls(), 0);
}

TEST(WaterPressure, OneCycleIsEnoughAroundAHull) {
  WaterRun run({"domain.size=[3.2, 1.8]", "water.carrier=[-1.2, 0]",
                "body.hull={shape=ellipse, center=[2, 0.9], size=[1, 0.2]}"});
  run.advance(5);
  for (int step = 0; step < 10; ++step) EXPECT_EQ(run.advance(1).solver.iterations(), 1);
}

TEST(WaterPressure, TakesAwayAGradientAndLeavesAnEddy) {
  WaterRun run(plain);
  const auto stream = [](int i, int j) { return random_at({i, j}); };
  const auto bump = [](int i, int j) {
    return 9 * std::exp(-(squared(i - 37.0) + squared(j - 22.0)) / 20);
  };
  run.fill(Field::u, [&](int i, int j) {
    return stream(i, j + 1) - stream(i, j) + bump(i, j) - bump(i - 1, j);
  });
  run.fill(Field::v, [&](int i, int j) {
    return stream(i, j) - stream(i + 1, j) + bump(i, j) - bump(i, j - 1);
  });
  for (int n = 0; n < 5; ++n) run.backend().project();
  EXPECT_LT(run.largest(Field::u, [&](int i, int j,
                                      double u) { return u - stream(i, j + 1) + stream(i, j); }),
            1e-8);
}

TEST(WaterPressure, RedBlackConvergesTwiceAsFastAsJacobi) {
  const auto rate_a_sweep = [](const char* method, int sweeps) {
    WaterRun run(plain + Settings{fmt::format("water.pressure={}", method)});
    // Each round has the same equation, whose source is the smoothest mode, and goes on solving it.
    const auto left_after = [&](int rounds) {
      double left = 0;
      for (int round = 0; round < rounds; ++round) {
        run.fill(Field::v, [](int, int) { return 0; });
        run.fill(Field::u, [](int i, int j) {
          return std::cos(std::numbers::pi * i / 75) * std::sin(std::numbers::pi * (j + 0.5) / 45);
        });
        left = share_left(run);
      }
      return left;
    };
    const double early = left_after(5);
    return std::log(early / left_after(10)) / (10 * sweeps);
  };
  const double jacobi =
      -std::log((std::cos(std::numbers::pi / 75) + std::cos(std::numbers::pi / 45)) / 2);
  EXPECT_NEAR(rate_a_sweep("jacobi", 20) / jacobi, 1, 0.02);
  EXPECT_NEAR(rate_a_sweep("red-black", 16) / jacobi, 2, 0.04);
}

}  // namespace
}  // namespace wakeline::test
