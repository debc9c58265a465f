#include "wakeline/run/simulation.hpp"

#include <gmock/gmock.h>

namespace wakeline {
namespace {

Simulation small_simulation(std::vector<std::string> overrides = {}) {
  overrides.insert(overrides.end(), {"domain.spacing=0.01", "time.end=0.4"});
  return Simulation(WAKELINE_SOURCE_DIR "/examples/channel-cylinder.toml", {overrides});
}

TEST(Simulation, GivesTheSameLoadsHoweverItIsStepped) {
  Simulation whole = small_simulation(), pieces = small_simulation();
  whole.run_to_end();
  pieces.run(1);
  pieces.run_until(0.1);
  EXPECT_EQ(pieces.steps(), 200);
  pieces.run(600);
  EXPECT_DOUBLE_EQ(whole.time(), 0.4);
  EXPECT_GT(whole.loads("cylinder").cd, 0);
  EXPECT_EQ(pieces.loads("cylinder").cd, whole.loads("cylinder").cd);
  EXPECT_GT(whole.probe("front").pressure, whole.probe("back").pressure);
  EXPECT_THAT(whole.summary(), testing::HasSubstr(R"("status": "finished")"));
}

TEST(Simulation, PlaneLoadsBindToFiveNames) {
  Simulation simulation = small_simulation();
  simulation.run(200);
  const Loads loads = simulation.loads("cylinder");
  const auto [fx, fy, torque, cd, cl] = loads;
  EXPECT_THAT((std::array{fx, fy, torque, cd, cl}),
              testing::ElementsAre(loads.fx, loads.fy, loads.torque_z, loads.cd, loads.cl));
  EXPECT_NE(torque, 0);
  EXPECT_EQ(loads.dimensions, 2);
}

TEST(Simulation, RefusesWhatItCannotDoAndChangesNothing) {
  Simulation simulation = small_simulation();
  simulation.run(10);
  EXPECT_THAT([&] { simulation.loads("wing"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("[cylinder]")));
  EXPECT_THROW(simulation.run(-1), InputError);
  EXPECT_THROW(simulation.run_until(0), InputError);
  EXPECT_THROW(simulation.run_until(std::nan("")), InputError);
  EXPECT_EQ(simulation.steps(), 10);
}

TEST(Simulation, ThrowsWhenItDiverges) {
  Simulation simulation = small_simulation({"boundary.x_min.speed=40", "lattice.speed=0.05"});
  EXPECT_THROW(simulation.run_to_end(), DivergenceError);
  EXPECT_THROW(simulation.run(1), DivergenceError);
}

}  // namespace
}  // namespace wakeline
