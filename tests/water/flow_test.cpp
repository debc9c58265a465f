// Advection, splats and vorticity.
#include "wakeline/core/random.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using water::Field;

TEST(WaterAdvection, CarriesALinearFieldExactly) {
  WaterRun run(plain + Settings{"water.carrier=[-1.3, 0.4]", "initial.dye=0.1 + x/2 + y"});
  run.backend().advect(0);
  const auto error = [](int i, int j, double dye) {
    return i < 72 && j > 0 ? dye - (0.1 + 0.005 * (i + 0.5 + 1.3) + 0.01 * (j + 0.5 - 0.4)) : 0;
  };
  EXPECT_LT(run.largest(Field::dye, error), 1e-12);
}

TEST(WaterAdvection, TracesBackAlongTheLocalVelocity) {
  WaterRun run(plain + Settings{"initial.velocity=[16*y, 0.25]", "initial.dye=x"});
  run.backend().advect(0);
  const auto inside = [](int i, int j) { return i > 9 && i < 74 && j > 1; };
  EXPECT_LT(run.largest(Field::dye,
                        [&](int i, int j, double dye) {
                          return inside(i, j) ? dye - 0.01 * (i + 0.5 - 0.16 * (j + 0.5)) : 0;
                        }),
            1e-12);
  EXPECT_LT(run.largest(Field::u,
                        [&](int i, int j, double u) {
                          return inside(i, j) ? u - 0.16 * (j + 0.5 - 0.25) : 0;
                        }),
            1e-12);
}

TEST(WaterAdvection, DoesNotSmearACurvedVelocity) {
  WaterRun run(plain + Settings{"water.carrier=[0, 0.3]", "initial.velocity=[y^2, 0.3]"});
  run.backend().advect(0);
  const auto error = [](int i, int j, double u) {
    return i > 2 && i < 73 && j > 2 && j < 43 ? u - squared(0.01 * (j + 0.5 - 0.3)) : 0;
  };
  EXPECT_LT(run.largest(Field::u, error), 1e-12);
}

TEST(WaterAdvection, NoDyeCrossesAWallOneCellThick) {
  for (const double lean : {0.0, 0.37, 1.0}) {
    WaterRun run({"water.noise=0", "water.carrier=[-3.3, 0]", "input.radius=0.05"});
    const auto wall = [&](double j) { return 35 + lean * (j - 22); };
    run.draw_wall({wall(-2), -2}, {wall(47), 47});
    run.fill(Field::dye, [&](int i, int j) { return i > wall(j) ? 1 : 0; });
    for (int step = 0; step < 60; ++step) {
      const double j = 22 + 12 * random_at({step});
      const double i = wall(22) + 16 + 3 * random_at({step, 1});
      run.send({.place = {i / 75, j / 45}, .power = 4}).advance(1);
      for (const Field field : {Field::dye, Field::bloom}) {
        ASSERT_EQ(run.largest(field, [&](int column, int row,
                                         double value) { return column < wall(row) ? value : 0; }),
                  0)
            << lean << ", step " << step;
      }
    }
    EXPECT_GT(run.largest(Field::dye), 0.5);
  }
}

TEST(WaterAdvection, FollowsAFlowThatStraysFromTheCarrierByAnyAmount) {
  for (const double speed : {0.7, 1.6, 3.3, 8.9}) {
    for (const char* precision : {"precision=float", "precision=double"}) {
      WaterRun run(plain + Settings{precision, "initial.dye=0.1 + x/2 + y"});
      const auto across = [&](int i) { return speed * std::sin(0.4 * i); };
      const auto along = [&](int j) { return speed * std::cos(0.3 * j); };
      run.fill(Field::u, [&](int, int j) { return along(j); });
      run.fill(Field::v, [&](int i, int) { return across(i); });
      run.backend().advect(0);
      const auto error = [&](int i, int j, double dye) {
        const double column = i - along(j), row = j - across(i);
        const bool is_on_floor = column >= 0 && column <= 74 && row >= 0 && row <= 44;
        return is_on_floor ? dye - (0.1 + 0.005 * (column + 0.5) + 0.01 * (row + 0.5)) : 0;
      };
      EXPECT_LT(run.largest(Field::dye, error), 1e-6) << speed << ", " << precision;
    }
  }
}

TEST(WaterAdvection, VelocityTakesNoTapsFromWithinAnObstacle) {
  const auto advected = [](double within) {
    auto run = std::make_unique<WaterRun>(plain + Settings{"water.carrier=[-0.4, 0]"});
    run->backend().draw({{{{20, 15}, {50, 28}, 5, false}}});
    const WaterField nearness = (*run)[Field::nearness];
    const auto is_solid = [&](int i, int j) {
      return i >= 0 && j >= 0 && i < 75 && j < 45 && nearness[j][i] >= water::Scheme::horizon;
    };
    run->fill(Field::u,
              [&](int i, int j) { return is_solid(i, j) && is_solid(i - 1, j) ? within : 0.7; });
    run->fill(Field::v,
              [&](int i, int j) { return is_solid(i, j) && is_solid(i, j - 1) ? within : -0.3; });
    run->backend().advect(0);
    return run;
  };
  const auto calm = advected(0), wild = advected(5);
  EXPECT_EQ(calm->distance_to(*wild, Field::u), 0);
  EXPECT_EQ(calm->distance_to(*wild, Field::v), 0);
}

TEST(WaterAdvection, StabilisersActAtTheirRatesAndOnlyWhenOn) {
  const auto dye_after = [](const Settings& settings, double initial = 1) {
    WaterRun run(plain +
                 Settings{"domain.size=[1.01, 0.81]", fmt::format("initial.dye={}", initial)} +
                 settings);
    run.backend().advect(0);
    return run[Field::dye];
  };
  EXPECT_THAT(dye_after({}), testing::Each(testing::Each(1)));
  EXPECT_NEAR(dye_after({"water.dye_fade=3"})[7][9], std::exp(-0.03), 1e-12);

  const WaterField dissipated = dye_after({"water.center_dissipation=2"});
  EXPECT_EQ(dissipated[40][50], 1);
  EXPECT_NEAR(dissipated[40][100], 1 / (1 + 0.02 * squared(50 / 50.5) / 2), 1e-12);

  const WaterField bled = dye_after({"water.edge_bleed=5"});
  EXPECT_EQ(bled[40][50], 1);
  EXPECT_NEAR(bled[0][50], 1 / 1.05, 1e-12);
  EXPECT_EQ(dye_after({"water.edge_bleed=5", "water.carrier=[-1, 0]"})[0][50], 1);

  const WaterField streaks = dye_after({"water.noise=5", "water.carrier=[-1, 0]"}, 0);
  double along = 0, across = 0;
  for (int n = 0; n < 80; ++n) {
    along += std::abs(streaks[n][51] - streaks[n][50]);
    across += std::abs(streaks[n + 1][50] - streaks[n][50]);
  }
  EXPECT_GT(across, 5 * along);
}

TEST(WaterHull, HoldsASlowedCarrierInsideAndLetsNothingThrough) {
  WaterRun run(plain + Settings{"water.carrier=[-1, 0]",
                                "body.box={shape=rectangle, center=[0.4, 0.2], size=[0.2, 0.1]}"});
  run.advance(5);
  EXPECT_NEAR(run.solver.sample({0.4, 0.2}).velocity.x(), -0.62, 1e-12);
  EXPECT_NEAR(run.solver.sample({0.5, 0.2}).velocity.x(), 0, 1e-12);
  EXPECT_NEAR(run.solver.sample({0.4, 0.25}).velocity.y(), 0, 1e-12);
}

water::Splats one_splat(double grip, double max_force) {
  return {.bumps = {{{.center = {30, 20}, .axis = {0, 1}, .length = 5, .width = 2}}},
          .count = 1,
          .velocity = {20, 0},
          .grip = grip,
          .dye = 0.5,
          .bloom = 0.25,
          .max_force = max_force};
}

TEST(WaterSplats, AreAnisotropicGaussians) {
  WaterRun run(plain);
  run.backend().splat({{one_splat(0.1, 99)}});
  const auto weight = [](double i, double j) {
    return std::exp(-squared((i - 30) / 2) - squared((j - 20) / 5));
  };
  EXPECT_LT(
      run.largest(Field::dye, [&](int i, int j, double dye) { return dye - 0.5 * weight(i, j); }),
      1e-4);
  EXPECT_LT(run.largest(Field::bloom,
                        [&](int i, int j, double glow) { return glow - 0.25 * weight(i, j); }),
            1e-4);
  const double grip = 0.1 * weight(30.5, 22);
  EXPECT_NEAR(run[Field::u][22][31], 20 * grip / (1 + grip / 4), 1e-3);
}

TEST(WaterSplats, AreCappedSinglyAndTogether) {
  WaterRun run(plain);
  run.backend().splat({{one_splat(100, 2.5)}});
  EXPECT_EQ(run.largest(Field::u), 2.5);
  run.backend().splat(std::vector(9, one_splat(100, 2.5)));
  EXPECT_EQ(run.largest(Field::u), water::Model::top_speed);
}

TEST(WaterVorticity, ConfinementIsTheCurlTimesTheStrengthAcrossItsGradient) {
  // The curl is −4000 y, and grows in size toward +y.
  WaterRun run(plain + Settings{"domain.size=[0.2, 0.08]", "water.confinement=5",
                                "initial.velocity=[2000*y^2, 0]"});
  const double before = run[Field::u][3][10];
  run.backend().confine_vorticity();
  const double curl = -4000 * 0.035, softening = 4000.0 / (4000 + 60) / (1 + squared(2 * 5 / curl));
  EXPECT_NEAR(run[Field::u][3][10] - before, 0.01 * 5 * 0.01 * curl * softening, 1e-12);
  EXPECT_NEAR(run[Field::v][3][10], 0, 1e-12);
}

TEST(WaterVorticity, StirredStillWaterCalmsDown) {
  WaterRun run({"water.carrier=[0, 0]", "water.edge_bleed=0", "time.steps=2000",
                "initial.velocity=[0.1*sin(70*y + 90*x^2), 0.1*sin(80*x + 110*y^2)]"});
  const double stirred = run.advance(1).solver.inspect().wake_energy;
  EXPECT_LT(run.advance(1500).solver.inspect().wake_energy, stirred / 5);
}

TEST(WaterVorticity, SlipAlongASolidShedsCurlOnlyBesideIt) {
  const auto change = [](double shedding) {
    WaterRun run(plain + small_hull +
                 Settings{"water.confinement=5", "initial.velocity=[1, 0]",
                          fmt::format("water.shedding={}", shedding)});
    run.backend().confine_vorticity();
    const WaterField u = run[Field::u];
    return std::array{u[26][45] - 1, u[17][45] - 1, u[35][45] - 1};
  };
  EXPECT_THAT(change(0), testing::Each(0));
  const auto [above, below, away] = change(1);
  EXPECT_GT(std::abs(above), 1e-3);
  EXPECT_NEAR(above, below, 1e-9);
  EXPECT_EQ(away, 0);
}

TEST(WaterSteps, AreAlikeOnEveryInstructionSetInFloat) {
  for (const exec::InstructionSet set : exec::supported_instruction_sets()) {
    WaterRun widest(regatta), other(regatta, {.threads = 1, .instruction_set = set});
    for (int step = 0; step < 3; ++step) {
      for (WaterRun* run : {&widest, &other}) run->advance(1);
      for (int field = 0; field < water::state_fields; ++field)
        EXPECT_LT(other.distance_to(widest, Field(field)), 1e-3) << step << ", " << field;
    }
  }
}

TEST(WaterSteps, GiveTheSameBitsOnAnyThreadsAndNearlySoOnAnyInstructionSet) {
  const Settings large = regatta + Settings{"domain.size=[2.03, 1.31]", "precision=double"};
  WaterRun one(large);
  one.advance(8);
  for (const int threads : {2, 3, 7}) {
    EXPECT_EQ(WaterRun(large, {.threads = threads}).advance(8).solver.hash(), one.solver.hash());
  }
  WaterRun narrow(large, {.threads = 1, .instruction_set = exec::InstructionSet::baseline});
  EXPECT_LT(narrow.advance(8).distance_to(one, Field::u), 1e-6);
}

}  // namespace
}  // namespace wakeline::test
