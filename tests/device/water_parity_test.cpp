#include "device/on_a_device.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

class WaterParity : public OnADevice {
 protected:
  static void stir(WaterRun& run) {
    run.draw_wall({12, 5}, {20, 38});
    for (int step = 0; step < 12; ++step) {
      if (step > 1) run.show_disc({0.2 + 0.007 * step, 0.1}, 0.06);
      run.send({.kind = water::Event::Kind::blob,
                .id = 1,
                .place = {0.97 - 0.02 * step, 0.3},
                .azimuth = 9.0 * step,
                .size = {0.16, 0.08}});
      run.send({.place = {0.3 + 0.04 * step, 0.8}}).advance(1);
    }
  }

  void compare(const Settings& settings, double tolerance) const {
    WaterRun device(settings, execution_), cpu(settings);
    stir(device);
    stir(cpu);
    for (int field = 0; field < water::state_fields; ++field) {
      EXPECT_LT(device.distance_to(cpu, water::Field(field)), tolerance) << field;
    }
    EXPECT_NEAR(device.solver.inspect().wake_energy, cpu.solver.inspect().wake_energy, tolerance);
  }
};

TEST_P(WaterParity, EveryPassWithEachPressureMethod) {
  for (const std::string method : {"multigrid", "red-black", "jacobi"}) {
    compare(regatta + Settings{"precision=double", "water.pressure=" + method}, 1e-8);
  }
}

TEST_P(WaterParity, InFloatWithASlowCarrier) {
  compare(regatta + Settings{"water.carrier=[0.1, -0.2]", "water.pressure=red-black",
                             "water.ripple_speed=1"},
          2e-3);
}

/// The CPU takes the bed's pixels in pairs, so only over a plain bed are the two nearly equal.
TEST_P(WaterParity, ThePictureWithAllThatItCanShow) {
  const Settings glowing{"output.palette=ember", "bed.color='#c0b090'", "precision=double"};
  for (const auto& [settings, tolerance] : {std::pair{regatta + glowing, 0.02}, {regatta, 1.5}}) {
    WaterRun device(settings, execution_), cpu(settings);
    stir(device);
    stir(cpu);
    for (const Cell2 size : {Cell2{75, 45}, {170, 90}})
      EXPECT_LT(device.picture(size).mean_distance_to(cpu.picture(size)), tolerance) << size[0];
    const auto layers = [](WaterRun& run) {
      const auto words = run.solver.unshaded_picture({75, 45}).water;
      return WaterFrame{{75, 45}, {words.begin(), words.end()}};
    };
    EXPECT_LT(layers(device).mean_distance_to(layers(cpu)), tolerance);
  }
}

TEST_P(WaterParity, TwoRunsAreEqualToTheBit) {
  EXPECT_EQ(WaterRun(regatta, execution_).advance(9).solver.hash(),
            WaterRun(regatta, execution_).advance(9).solver.hash());
}

INSTANTIATE_TEST_SUITE_P(Device, WaterParity, testing::Values("host", "cuda"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace wakeline::test
