#include <gtest/gtest.h>

#include "wakeline/wind/turbine/deck.hpp"
#include "wakeline/wind/turbine/prescribed_disk.hpp"
#include "wind/wind_cases.hpp"

namespace wakeline::test {
namespace {

Settings disk_yawed_by(const std::string& yaw) {
  return one_disk + Settings{"initial.velocity=[5, 0, 0]", fmt::format("turbine.a.yaw='{}'", yaw)};
}

auto refuses_yaw_with(const char* words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

/// In a steady wind along +x that it does not slow.
turbine::Loads loads_in_yaw(turbine::PrescribedDisk disk, double degrees, double speed) {
  disk.slows_its_wind = false;
  const turbine::Turbine turbine{
      .diameter = 100, .yaw = radians(degrees), .width = 20, .density = 1.225, .model = disk};
  turbine::DiskRotor rotor(turbine, {10, 1});
  rotor.sense(std::vector<Vec3>(rotor.nodes().size(), {speed, 0, 0}));
  std::vector<turbine::ForcePoint> points;
  return rotor.act(points);
}

TEST(Yaw, AThrustCoefficientLosesTheSquareAndTheCubeOfTheCosine) {
  const turbine::PrescribedDisk disk{.thrust_coefficient = 0.75, .generator_efficiency = 0.9};
  const turbine::Loads straight = loads_in_yaw(disk, 0, 8), yawed = loads_in_yaw(disk, 60, 8);
  EXPECT_NEAR(yawed.thrust / straight.thrust, 0.25, 1e-12);
  EXPECT_NEAR(yawed.power / straight.power, 0.125, 1e-12);
  EXPECT_DOUBLE_EQ(yawed.electrical_power, 0.9 * yawed.power);
}

TEST(Yaw, ATableIsReadAtTheWindAlongTheShaftAndKeepsItsRatedPower) {
  const turbine::PrescribedDisk disk{.speeds = {4, 10, 25},
                                     .thrust_coefficients = {0.8, 0.8, 0.1},
                                     .powers = {0, 6e5, 6e5},
                                     .table_density = 1.225};
  EXPECT_NEAR(loads_in_yaw(disk, 60, 14).power, 3e5, 1e-6);
  EXPECT_NEAR(loads_in_yaw(disk, 60, 22).power, 6e5, 1e-6);
  EXPECT_EQ(loads_in_yaw(disk, 60, 30).power, 0);  // it cuts out on the whole wind
}

/// The wind is what Heck, Johlas & Howland's disk would leave, less what its kernel hides.
TEST(Yaw, ALocalCoefficientFindsTheWindThatItStandsIn) {
  const double yaw = radians(30), coefficient = 4.0 / 3;
  const turbine::Turbine turbine{.diameter = 100,
                                 .yaw = yaw,
                                 .width = 20,
                                 .density = 1.225,
                                 .model = turbine::PrescribedDisk{coefficient, true}};
  const double axial = 8 * std::cos(yaw), loading = coefficient * squared(std::cos(yaw));
  const double induced = axial * loading / (4 + loading);
  turbine::DiskRotor rotor(turbine, {10, 1});
  const Vec3 wind = Vec3{8, 0, 0} - (1 - turbine.smearing()) * induced * turbine.downwind();
  rotor.sense(std::vector<Vec3>(rotor.nodes().size(), wind));
  std::vector<turbine::ForcePoint> points;
  const turbine::Loads loads = rotor.act(points);
  EXPECT_NEAR(loads.free_speed, axial, 1e-3);
  EXPECT_NEAR(loads.power / loads.thrust, axial - induced, 1e-3);
}

TEST(Yaw, ADiskFollowsItsScheduleUnlessAProgramHoldsIt) {
  WindRun run(disk_yawed_by("10 + 4 * t"));
  const auto degrees = [&] {
    const Vec3 force = run.solver.readings().farm.loads[0].force;
    EXPECT_NEAR(std::atan2(force.y(), force.x()), run.solver.readings().farm.loads[0].yaw, 1e-12);
    return std::atan2(force.y(), force.x()) / radians(1);
  };
  run.advance(4);
  EXPECT_NEAR(degrees(), 14, 1e-9);
  run.solver.set_yaw(0, radians(-5));
  run.advance(2);
  EXPECT_NEAR(degrees(), -5, 1e-9);
  run.solver.set_controls({});
  run.advance(2);
  EXPECT_NEAR(degrees(), 18, 1e-9);
}

TEST(Yaw, AScheduleThatCannotBeFollowedIsRefusedAtSetUp) {
  EXPECT_THAT([] { wind_box(disk_yawed_by("sqrt(100 - t)")); }, refuses_yaw_with("t = 100.25"));
  const Settings by_the_inlet{"domain.periodic=[y, z]", "boundary.x_min={type=inlet, speed=5}",
                              "boundary.x_max.type=outlet", "turbine.a.hub=[10, 47, 33]"};
  EXPECT_NO_THROW(wind_box(disk_yawed_by("min(t, 25)") + by_the_inlet));
  EXPECT_THAT([&] { wind_box(disk_yawed_by("t == 99 ? 45 : 0") + by_the_inlet); },
              refuses_yaw_with("at t = 99 s, a yaw of 45 degrees"));
}

TEST(Yaw, AScheduleThatLeavesItsNestIsRefusedWithTheBoxThatItNeeds) {
  const auto nested = [](const char* yaw) {
    return wind_box(disk_yawed_by(yaw) +
                    Settings{"domain.size=[320, 240, 200]", "turbine.a.hub=[160, 120, 100]",
                             "refine.a={center=[160, 120, 100], size=[60, 100, 100]}"});
  };
  EXPECT_NO_THROW(nested("min(t, 10)"));
  EXPECT_THAT([&] { nested("min(t, 90)"); }, refuses_yaw_with("off level 1"));
  EXPECT_THAT([&] { nested("min(t, 90)"); }, refuses_yaw_with("center = [160, 120, 100]"));
}

TEST(Deck, AnOutputIsAddedToTheFirstListUnlessItIsThere) {
  std::string text = "a\nb\n OutList - names\n\"RotSpeed, genpwr\" - x\nEND\n OutList\nEND\n";
  for (const char* channel : {"GenPwr", "GenTq", "GenTq"}) turbine::add_output(text, channel);
  EXPECT_EQ(text,
            "a\nb\n OutList - names\n\"RotSpeed, genpwr\" - x\n\"GenTq\"\nEND\n OutList\nEND\n");
}

}  // namespace
}  // namespace wakeline::test
