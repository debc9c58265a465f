#include "support/files.hpp"
#include "wakeline/core/random.hpp"
#include "wakeline/run/simulation.hpp"
#include "wakeline/water/engine/osc_listener.hpp"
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
  return {kind,
          std::round(4 * random(2)),
          {0.5 + 0.55 * random(3), 0.5 + 0.55 * random(4)},
          std::exp(5 * random(5)),
          400 * random(6),
          400 * random(7)};
}

void storm(WaterRun& run, int steps) {
  for (int step = 0; step < steps; ++step) {
    for (int n = 0; n < 8; ++n) run.send(violent_event(int(run.solver.step()), n));
    run.advance(1);
  }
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
  const std::int64_t before = allocations;
  ASSERT_GT(before, 0);
  storm(run, 100);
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

TEST(WaterOsc, ACutOrAlteredPacketIsHeardOrCountedAndNeverOverread) {
  using namespace std::string_literals;
  const std::string message = "/wakeline/pointer\0\0\0,iff\0\0\0\0\0\0\0\7\x3f\0\0\0\x3e\x80\0\0"s;
  const std::string bundle = "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x28"s + message;
  WaterRun run(plain);
  water::EventQueue& queue = run.solver.events();
  const auto hear = [&](const std::string& text) {
    std::vector<char> packet(text.begin(), text.end());
    const std::int64_t before = queue.counts().accepted + queue.counts().dropped();
    hear_osc_packet(packet, queue);
    return queue.counts().accepted + queue.counts().dropped() - before;
  };
  hear(bundle);
  const Event heard = queue.take(0)[0];
  EXPECT_THAT((std::array{heard.id, heard.place.x(), heard.place.y(), heard.power}),
              testing::ElementsAre(7, 0.5, 0.25, 1));

  for (std::size_t at = 0; at < bundle.size(); ++at) {
    EXPECT_EQ(hear(bundle.substr(0, at)), at == 16 ? 0 : 1) << at;
    for (const char byte : "\xff\x04sbdT#"s)
      EXPECT_GE(hear(std::string(bundle).replace(at, 1, 1, byte)), 1);
  }
}

}  // namespace
}  // namespace wakeline::test
