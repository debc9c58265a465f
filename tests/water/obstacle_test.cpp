// Blobs and masks.
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using water::Field;

/// In metres.
void send_blob(WaterRun& run, Vec2 center, Vec2 size, double angle = 0, double id = 0) {
  const Vec2 floor = run.solver.model().size();
  run.send({.kind = water::Event::Kind::blob,
            .id = id,
            .place = {center.x() / floor.x(), center.y() / floor.y()},
            .azimuth = angle,
            .size = size});
}

/// Each puts a disc of radius 0.08 m on the floor.
using ShowDisc = void (*)(WaterRun&, Vec2);
const std::array<ShowDisc, 2> ways_to_show{[](WaterRun& run, Vec2 at) {
                                             send_blob(run, at, {0.16, 0});
                                           },
                                           [](WaterRun& run, Vec2 at) {
                                             run.show_disc(at, 0.08, {160, 120});
                                           }};

TEST(WaterObstacles, CarryTheirWaterAndPushTheRestAsideAtAnyTrackersRate) {
  for (const ShowDisc show : ways_to_show) {
    for (const int interval : {1, 4}) {
      WaterRun run(plain + Settings{"precision=float", "domain.size=[1.2, 0.7]"});
      const auto place = [](int step) { return Vec2{0.2 + 0.01 * step, 0.45}; };
      for (int step = 0; step < 48; ++step) {
        if (step % interval == 0) show(run, place(step));
        run.advance(1);
      }
      const auto velocity = [&](Vec2 offset) {
        return run.solver.sample(place(44) + offset).velocity;
      };
      EXPECT_LT(norm(velocity({}) - Vec2{1, 0}), 0.15) << interval;
      EXPECT_GT(velocity({0.08, 0.08}).y(), 0.1) << interval;
      EXPECT_LT(velocity({0.08, -0.08}).y(), -0.1) << interval;
      EXPECT_LT((velocity({0, -0.14}) + velocity({0, 0.14})).x(), -0.2) << interval;
      EXPECT_GT(run.largest(Field::dye), 0.1);
    }
  }
}

TEST(WaterObstacles, StopAStreamAndLeaveNothingOnceTheyExpire) {
  for (const ShowDisc show : ways_to_show) {
    WaterRun run(plain + Settings{"precision=float", "water.carrier=[-1, 0]"});
    show(run, {0.3, 0.25});
    EXPECT_LT(norm(run.advance(45).solver.sample({0.3, 0.25}).velocity), 0.12);
    EXPECT_NEAR(run.advance(90).solver.sample({0.3, 0.25}).velocity.x(), -1, 0.2);
  }
}

TEST(WaterObstacles, StartRings) {
  for (const ShowDisc show : ways_to_show) {
    WaterRun run(plain);
    show(run, {0.3, 0.25});
    EXPECT_GT(
        run.advance(45).largest(Field::height, [](int i, int, double h) { return i > 43 ? h : 0; }),
        0.02);
  }
}

TEST(WaterObstacles, ThatJumpDragNoWaterAlong) {
  for (const ShowDisc show : ways_to_show) {
    WaterRun run(plain);
    for (int step = 0; step < 20; ++step) {
      show(run, {step < 10 ? 0.15 : 0.6, 0.2});
      run.advance(1);
    }
    EXPECT_LT(run.largest(Field::u), 0.01);
  }
}

TEST(WaterObstacles, ThatSqueezeTrappedWaterStayBoundedAndSpareTheWalls) {
  WaterRun run(small_hull +
               Settings{"body.pool={shape=circle, center=[0.4, 0.22], diameter=0.4, hollow=true}"});
  run.draw_wall({30, -1}, {30, 46});
  const WaterField solids = run[Field::nearness];
  std::array<double, 2> pressures{};
  for (int step = 0; step < 240; ++step) {
    send_blob(run, {0.4, 0.22}, {3, 3});
    send_blob(run, {0.4 + 0.1 * std::sin(0.2 * step), 0.22}, {0.3, 0.1}, 40.0 * step, 1);
    pressures[step / 120] =
        std::max(pressures[step / 120], run.advance(1).largest(Field::pressure));
  }
  EXPECT_LT(pressures[1], 1.2 * pressures[0]);
  EXPECT_LT(run.solver.inspect().wake_energy, 9);
  EXPECT_EQ(run[Field::nearness], solids);
}

TEST(WaterBlob, IsAnEllipseOfItsSizeAndAngle) {
  WaterRun run(plain + Settings{"initial.dye=1"});
  send_blob(run, {0.375, 0.225}, {0.2, 0.4}, -60);
  run.advance(30);
  const auto dye = [&](Vec2 own) {
    return run.solver.sample(Vec2{0.375, 0.225} + rotated(own, radians(30))).dye;
  };
  for (const Vec2 edge : {Vec2{0.2, 0}, {-0.2, 0}, {0, 0.1}, {0, -0.1}}) {
    EXPECT_LT(dye(edge - 0.015 / norm(edge) * edge), 0.01);
    EXPECT_GT(dye(edge + 0.015 / norm(edge) * edge), 0.99);
  }
}

TEST(WaterBlob, ThatTurnsIsAPaddleUnlessItIsRound) {
  const auto push = [](double height) {
    WaterRun run(plain);
    for (int step = -29; step <= 0; ++step) {
      send_blob(run, {0.375, 0.225}, {0.3, height}, 2.0 * step + 4);
      run.advance(1);
    }
    return run.solver.sample({0.475, 0.225}).velocity.y();
  };
  EXPECT_NEAR(push(0.06), 0.1 * radians(200), 0.08);
  EXPECT_EQ(push(0.3), 0);
}

TEST(WaterMask, GivesEachSilhouetteItsOwnVelocityOnACoarserGrid) {
  const Case floor = parse_case(pond_text, "pond.toml", {"domain.size=[4.81, 2.7]"});
  const water::Scheme scheme(floor.as<WaterCase>().model);
  ASSERT_EQ(scheme.mask_stride, 3);
  water::Mask mask(scheme);
  std::span<const float> velocity;
  for (int step = 0; step < 30; ++step) {
    std::vector<std::uint8_t> pixels(std::size_t{481} * 270);
    for (int row = 0; row < 60; ++row) {
      std::fill_n(pixels.begin() + (40 + row) * 481 + 20 + 2 * step, 120, 1);
      std::fill_n(pixels.begin() + (150 + row + step) * 481 + 380, 30, 200);
    }
    mask.send(pixels, {481, 270});
    velocity = mask.follow(step).value_or(water::Silhouettes{}).velocity;
  }
  const auto at = [&](int i, int j) {
    const int block = j / 12 * 41 + i / 12;
    return Vec2{velocity[block], velocity[velocity.size() / 2 + block]};
  };
  EXPECT_LT(norm(at(138, 200) - Vec2{2, 0}), 0.3) << "though its long sides show no motion";
  EXPECT_LT(norm(at(395, 60) - Vec2{0, -1}), 0.15);
}

}  // namespace
}  // namespace wakeline::test
