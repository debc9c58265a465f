#include "device/on_a_device.hpp"
#include "wind/layers.hpp"

namespace wakeline::test {
namespace {

class WindParity : public OnADevice {
 protected:
  /// The transforms round differently, so the bits do too.
  void compare(const Settings& settings, double tolerance) const {
    WindRun device(settings, execution_), cpu(settings);
    EXPECT_LT(difference(device.advance(6), cpu.advance(6)), tolerance);
    const auto numbers = [](WindRun& run) {
      std::vector<double> all;
      for (const auto& [name, stored] : Archive::save(run.solver))
        all.insert(all.end(), stored.begin(), stored.end());
      const std::vector<double> profile = run.profile(wind::forcing_at(run.solver.subdomain(), 0));
      all.insert(all.end(), profile.begin(), profile.end());
      all.insert(all.end(), {run.solver.inspect().courant, run.solver.inspect().kinetic_energy});
      run.backend().accumulate(1);
      run.advance(1).backend().accumulate(2);
      all.push_back(run.values(wind::Field::variance_u).at(40));
      return all;
    };
    const std::vector<double> got = numbers(device), wanted = numbers(cpu);
    for (std::size_t n = 0; n < wanted.size(); ++n) {
      EXPECT_NEAR(got.at(n), wanted[n], 100 * tolerance * (1 + std::abs(wanted[n]))) << n;
    }
  }
};

TEST_P(WindParity, APeriodicBoxInFloat) {
  compare(
      gusty + one_disk + Settings{"precision=float", "wind={advection=centered, closure=vreman}"},
      2e-5);
}

TEST_P(WindParity, AStretchedChannelWithWallsAllRound) {
  compare(stretched + gusty + one_disk +
              Settings{"domain.periodic=[x]", "boundary.y_min.type=wall",
                       "boundary.y_max={type=wall, velocity=[1, 0, 0]}"},
          1e-12);
}

TEST_P(WindParity, TerrainWithEveryForce) { compare(weather, 1e-9); }

TEST_P(WindParity, NestsOverTerrainAndOverFlatGround) {
  compare(nested_weather, 1e-8);
  compare(gusty + nests + Settings{"precision=float"}, 2e-5);
}

TEST_P(WindParity, OutletsOnEverySideButTheInletAndTheGround) {
  compare(between_slip_planes + gusty +
              Settings{"time.step=0.012", "domain.periodic=[]",
                       "boundary.x_min={type=inlet, velocity=['5 + 0.3*t', '1 - t', 0]}",
                       "boundary.x_max.type=outlet", "boundary.y_min.type=outlet",
                       "boundary.y_max.type=outlet", "boundary.z_max.type=outlet"},
          1e-12);
}

TEST_P(WindParity, AStreamWithAStatedShearOverTerrain) {
  Case given = wind_box(
      nests + Settings{"domain.periodic=[y]", "terrain.height=4*sin(x/30)",
                       "stream={speed=5, height=30, turbulence_intensity=0.1, shear=0.3}"});
  auto& part = given.as<WindCase>();
  const wind::InflowSource inflow =
      inflow_from_layer(part.stream.value_or(wind::Stream()), made_up_layer(), part.model);
  const auto wind_on = [&](const exec::Execution& execution) {
    wind::Solver solver(part.model, execution, inflow);
    for (int n = 0; n < 4; ++n) solver.advance();
    return solver.subdomain(1).gather(wind::Field::u, part.model.mesh_of(1).cells());
  };
  EXPECT_THAT(wind_on(execution_), testing::Pointwise(testing::DoubleNear(1e-8), wind_on({})));
}

TEST_P(WindParity, AProjectionThatCannotConvergeEndsTheStep) {
  for (const exec::Execution& execution : {execution_, exec::Execution{}}) {
    WindRun run(hilly + gusty, execution);
    run.backend().write(wind::Field::u, {{3, 3, 3}, {4, 4, 4}}, std::array{double(NAN)});
    EXPECT_THAT([&] { run.advance(1); },
                testing::ThrowsMessage<wind::Breakdown>(testing::HasSubstr("after 0 iterations")));
  }
}

TEST_P(WindParity, TwoRunsAreEqualToTheBit) {
  EXPECT_EQ(
      difference(WindRun(weather, execution_).advance(3), WindRun(weather, execution_).advance(3)),
      0);
}

// The end-to-end tests also run this under mpirun.
TEST(WindRanks, OnADeviceAgreeWithOneOnTheCpu) {
  const exec::Launch launch;
  for (const Settings& settings : {weather, gusty + one_disk, gusty + nests}) {
    WindRun shared(settings,
                   {.device = std::make_shared<exec::HostDevice>(), .ranks = launch.ranks()});
    EXPECT_LT(difference(shared.advance(4), WindRun(settings).advance(4)), 1e-9);
  }
}

INSTANTIATE_TEST_SUITE_P(Device, WindParity, testing::Values("host", "cuda"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace wakeline::test
