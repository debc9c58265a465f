#include "device/on_a_device.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

class WaterParity : public OnADevice {
 protected:
  static void stir(WaterRun& run) {
    run.draw_wall({12, 5}, {20, 38});
    for (int step = 0; step < 12; ++step) {
      run.send({.place = {0.3 + 0.04 * step, 0.8}}).advance(1);
    }
    run.solver.compose_picture();
  }

  void compare(const Settings& settings, double tolerance) const {
    WaterRun device(settings, execution_), cpu(settings);
    stir(device);
    stir(cpu);
    for (int field = 0; field < water::state_fields; ++field) {
      EXPECT_LT(device.distance_to(cpu, water::Field(field)), tolerance) << field;
    }
    EXPECT_NEAR(device.solver.inspect().wake_energy, cpu.solver.inspect().wake_energy, tolerance);
    const WaterField picture = cpu[water::Field::picture];
    const auto green = [](double color) { return int(color) >> 8 & 0xff; };
    EXPECT_LE(device.largest(
                  water::Field::picture,
                  [&](int i, int j, double color) { return green(color) - green(picture[j][i]); }),
              1);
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

TEST_P(WaterParity, TwoRunsAreEqualToTheBit) {
  EXPECT_EQ(WaterRun(regatta, execution_).advance(9).solver.hash(),
            WaterRun(regatta, execution_).advance(9).solver.hash());
}

INSTANTIATE_TEST_SUITE_P(Device, WaterParity, testing::Values("host", "cuda"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace wakeline::test
