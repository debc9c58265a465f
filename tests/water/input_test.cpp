#include "support/files.hpp"
#include "wakeline/core/random.hpp"
#include "wakeline/run/simulation.hpp"
#include "wakeline/water/limits.hpp"
#include "wakeline/water/rower.hpp"
#include "water/water_cases.hpp"

namespace {
thread_local std::int64_t allocations = 0;
}

// Counts this program's allocations. The sanitizers have their own operator.
#ifndef WAKELINE_SANITIZED
void* operator new(std::size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
#endif

namespace wakeline::test {
namespace {

using water::Event, water::Field;
using Kind = Event::Kind;

Event violent_event(int step, int n) {
  const auto random = [&](int which) { return random_at({step, n, which}); };
  const Kind kind =
      random(0) > 0.98 ? Kind(int(5 + 2 * random(1))) : Kind(int(1.5 + 1.5 * random(1)));
  return {random(8) > 0.4 ? Kind::blob : kind,
          std::round(4 * random(2)),
          {0.5 + 0.55 * random(3), 0.5 + 0.55 * random(4)},
          std::exp(5 * random(5)),
          400 * random(6),
          400 * random(7),
          {std::exp(3 * random(9) - 3), std::exp(3 * random(10) - 3)}};
}

/// Returns the allocations of its steps.
std::int64_t storm(WaterRun& run, int steps) {
  std::int64_t made = 0;
  for (int step = 0; step < steps; ++step) {
    if (step % 90 < 30)
      run.show_disc({0.4 + 0.4 * random_at({step / 3}), 0.01 * (step % 40)},
                    std::exp(2 * random_at({step / 5, 1}) - 2));
    const std::int64_t before = allocations;
    for (int n = 0; n < 8; ++n) run.send(violent_event(int(run.solver.step()), n));
    run.advance(1);
    made += allocations - before;
  }
  return made;
}

TEST(WaterEvents, BadOnesAreCountedAndChangeNothing) {
  WaterRun run(regatta);
  const double nan = std::nan(""), inf = HUGE_VAL;
  for (const Event& event : std::vector<Event>{{.place = {nan, 0.5}},
                                               {.power = inf},
                                               {.roll = nan},
                                               {.place = {1.01, 0.5}},
                                               {.place = {0.5, -1e300}},
                                               {.id = 0.5},
                                               {.power = -1},
                                               {.kind = Kind::unknown}}) {
    EXPECT_FALSE(run.solver.events().push(event));
  }
  EXPECT_EQ(run.advance(3).solver.hash(), WaterRun(regatta).advance(3).solver.hash());
  const water::EventCounts counts = run.solver.event_counts();
  EXPECT_THAT((std::array{counts.accepted, counts.not_finite, counts.off_floor, counts.malformed}),
              testing::ElementsAre(0, 3, 2, 3));
}

TEST(WaterEvents, AFloodIsCutToTheStatedRateAndPointers) {
  WaterRun run(plain);
  for (int step = 0; step < 3; ++step) {
    for (int n = 0; n < 5000; ++n) run.send({});
    run.advance(1);
  }
  EXPECT_EQ(run.solver.event_counts().accepted,
            water::limits::event_burst + 2 * water::limits::events_a_second / 100);
  EXPECT_EQ(run.solver.event_counts().accepted + run.solver.event_counts().over_rate, 15000);

  WaterRun crowded(plain);
  for (int id = 0; id < 100; ++id) crowded.send({.id = double(id)});
  EXPECT_EQ(crowded.advance(1).solver.event_counts().accepted, water::limits::max_pointers);
}

TEST(WaterEvents, SilentAndLiftedIdsStopStirring) {
  const WaterRun run(plain);
  const water::Scheme scheme(run.solver.model());
  water::Stirring stirring(scheme);
  const auto trails = [&](const std::vector<Event>& events, int step) {
    return stirring.follow(events, step).trails.size();
  };
  EXPECT_EQ(trails({{.id = 1}, {.id = 2}, {.id = 3, .power = 0}}, 0), 2);
  EXPECT_EQ(trails({{.kind = Kind::lift, .id = 1}}, 1), 1);
  EXPECT_EQ(trails({}, 49), 1);
  EXPECT_EQ(trails({}, 51), 0);
  EXPECT_EQ(trails({{.kind = Kind::oar, .roll = 90}}, 52), 0) << "feathered";
}

TEST(WaterEvents, AFastPointerLeavesAnUnbrokenTrail) {
  WaterRun run(plain + Settings{"input.radius=0.015"});
  run.send({.place = {0.1, 0.5}}).advance(1).send({.place = {0.9, 0.5}}).advance(2);
  for (int i = 12; i < 24; ++i) EXPECT_GT(run[Field::dye][22][i], 0.02) << i;
  EXPECT_GT(run.solver.sample({0.22, 0.225}).velocity.x(), 0);
}

TEST(WaterEvents, AWaderShedsEddiesToEachSideInTurn) {
  WaterRun run(plain + Settings{"input.radius=0.02"});
  for (int step = 0; step < 60; ++step) run.send({.place = {0.1 + step / 75.0, 0.5}}).advance(1);
  const std::vector<double> across = run[Field::v][22];
  int turns = 0;
  for (double last = 0; const double v : across) {
    if (std::abs(v) > 0.03) turns += int(std::exchange(last, v) * v < 0);
  }
  EXPECT_GE(turns, 4) << "a cycle in each 0.2 m";
}

TEST(WaterEvents, WallsAreDrawnErasedAndClearedButHullsStay) {
  WaterRun run(small_hull);
  const auto is_solid = [&](int i) {
    return run[Field::nearness][22][i] >= water::Scheme::horizon;
  };
  const auto solids = [&] { return std::array{is_solid(15), is_solid(45), is_solid(68)}; };
  run.send({Kind::draw, 1, {0.05, 0.5}}).send({Kind::draw, 1, {0.95, 0.5}}).advance(1);
  EXPECT_THAT(solids(), testing::ElementsAre(true, true, true));
  run.send({Kind::erase, 1, {0.2, 0.5}}).advance(1);
  EXPECT_THAT(solids(), testing::ElementsAre(false, true, true));
  run.send({Kind::clear}).advance(1);
  EXPECT_THAT(solids(), testing::ElementsAre(false, true, false));
}

TEST(WaterRower, DrivesTowardTheSternWithBothBladesAlike) {
  const water::Rower rower{
      .center = {5, 5}, .heading = 0, .reach = 2, .period = 2, .delay = 0, .power = 1};
  int wet = 0;
  for (int n = 0; n < 200; ++n) {
    const auto oar = [&](int side, double later) {
      return oar_of(rower, side, 0.01 * n + 0.005 + later, {10, 10});
    };
    EXPECT_NEAR(oar(1, 0).place.y() + oar(-1, 2).place.y(), 1, 1e-12);
    EXPECT_EQ(oar(1, 1e-6).place.x() < oar(1, 0).place.x(), oar(1, 0).power > 0);
    wet += int(oar(1, 0).power > 0);
  }
  EXPECT_EQ(wet, 72);
}

TEST(WaterSteps, AllocateNothing) {
#ifdef WAKELINE_SANITIZED
  GTEST_SKIP() << "allocations are not counted under the sanitizer";
#endif
  WaterRun run(regatta + Settings{"domain.size=[2, 1.2]"}, {.threads = 2});
  run.solver.paint({200, 120});
  EXPECT_EQ(storm(run, 100), 0);
  const std::int64_t before = allocations;
  ASSERT_GT(before, 0);
  run.solver.paint({200, 120});
  run.solver.inspect();
  EXPECT_EQ(allocations, before);
}

TEST(WaterSteps, StayBoundedUnderViolentInput) {
  WaterRun run(regatta + Settings{"domain.cells=40", "water.confinement=100"});
  storm(run, 600);
  EXPECT_THAT(run.solver.inspect().wake_energy, testing::AllOf(testing::Gt(0.01), testing::Lt(81)));
  EXPECT_LE(run.largest(Field::dye), 1 + 1e-5);
  EXPECT_LT(run.solver.inspect().rms_height, 1);
}

TEST(WaterApi, SendsEventsAndGivesThePicture) {
  const TemporaryFolder folder;
  Simulation pond(folder.write("pond.toml", pond_text), {.overrides = {"probe.p.at=[0.3, 0.2]"},
                                                         .device = SimulationOptions::Device::cpu});
  EXPECT_TRUE(
      pond.send({.kind = WaterEvent::Kind::oar, .id = 7, .x = 0.4, .y = 0.5, .azimuth = 30}));
  EXPECT_FALSE(pond.send({.x = 2}));
  pond.run(4);

  WaterRun same({});
  same.send({Kind::oar, 7, {0.4, 0.5}, 1, 0, 30}).advance(4);
  EXPECT_EQ(pond.picture().pixels, same.picture({300, 180}).pixels);
  EXPECT_THAT(same.picture({50, 30}).pixels,
              testing::ElementsAreArray(pond.frame(50, 30).data(), 1500));
  EXPECT_THROW(pond.frame(0, 30), InputError);
  EXPECT_EQ(pond.probe("p").ux, same.solver.sample({0.3, 0.2}).velocity.x());
  EXPECT_THROW(pond.sensor("p"), InputError);
}

TEST(WaterApi, ASnapshotHoldsBlobsAndMasksEvenOnesThatWait) {
  Simulation pond = Simulation::from_text(std::string(pond_text), "pond.toml",
                                          {.threads = 1, .device = SimulationOptions::Device::cpu});
  const auto show = [&] {
    std::vector<std::uint8_t> mask(std::size_t{40} * 3);
    std::fill_n(mask.begin() + 45 + pond.steps(), 8, 255);
    pond.send_mask(mask, 40, 3);
    pond.send({.kind = WaterEvent::Kind::blob,
               .x = 0.8,
               .y = 0.05 * double(pond.steps()),
               .width = 0.1,
               .height = 0.05});
  };
  const auto go_on = [&] {
    for (int step = 0; step < 5; ++step) {
      pond.run(2);
      show();
    }
    return pond.field("ux").values;
  };
  go_on();
  const Simulation::Snapshot snapshot = pond.snapshot();
  const std::vector<double> first = go_on();
  pond.restore(snapshot);
  EXPECT_EQ(go_on(), first);

  const std::vector<std::uint8_t> bytes(12);
  EXPECT_THROW(pond.send_mask(bytes, 2, 2), InputError);
  EXPECT_THROW(pond.send_mask(bytes, -3, -4), InputError);
  EXPECT_THROW(pond.send_mask({}, 0, 0), InputError);
}

}  // namespace
}  // namespace wakeline::test
