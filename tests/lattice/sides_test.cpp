#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

TEST(Sides, ClosedBoxesKeepTheirMass) {
  for (const Type type : {Type::wall, Type::slip}) {
    Model model = closed_box(21, 18, type);
    model.boundaries[y_max] = {.type = Type::wall, .velocity = velocity("0.004 * x * cos(t/50)")};
    Solver solver(model, {});
    solver.advance(2000);
    EXPECT_GT(solver.inspect(false).max_mach, 0.01);
    EXPECT_NEAR(solver.inspect(false).mean_density, 1, 1e-14);
  }
}

TEST(Sides, MovingWallsGiveALinearProfile) {
  Model model = periodic_box(10, 4, 0.2);
  set_sides(model, 0, {.type = Type::wall, .velocity = velocity("0", "-0.02")},
            {.type = Type::wall, .velocity = velocity("0", "0.06")});
  Solver solver(model, {});
  solver.advance(2000);
  const FlowRow row = flow_of(solver)[2];
  for (int x = 0; x < 10; ++x) EXPECT_NEAR(row.uy[x], -0.02 + 0.008 * (x + 0.5), 1e-14);
}

TEST(Sides, SlipWallsAreMirrors) {
  Model box = closed_box(12, 10, Type::slip), periodic = periodic_box(24, 20);
  box.initial_velocity = periodic.initial_velocity =
      velocity("0.05 * sin(pi*x/12) * cos(pi*y/5)", "0.03 * cos(pi*x/4) * sin(pi*y/10)");
  Solver quarter(box, {}), whole(periodic, {});
  quarter.advance(60);
  whole.advance(60);
  const std::vector<FlowRow> expected = flow_of(whole);
  for (const FlowRow& row : flow_of(quarter)) {
    for (int x = 0; x < 12; ++x) EXPECT_NEAR(row.ux[x], expected[row.y].ux[x], 1e-15);
  }
}

TEST(Sides, AUniformStreamCrossesOpenSidesUndisturbed) {
  Model model = periodic_box(15, 12);
  model.initial_velocity = velocity("0.05", "-0.02");
  const Boundary inlet{.type = Type::inlet, .velocity = model.initial_velocity};
  for (const bool outlet_above : {false, true}) {
    set_sides(model, 0, inlet, {Type::outlet});
    set_sides(model, 1, {Type::outlet}, outlet_above ? Boundary{Type::outlet} : inlet);
    Solver solver(model, {});
    solver.advance(500);
    const Inspection inspection = solver.inspect(false);
    EXPECT_NEAR(inspection.kinetic_energy, 0.0029 / 2, 1e-13);
    EXPECT_NEAR(inspection.mean_density, 1, 1e-12);
  }
}

TEST(Sides, AChannelCarriesExactlyItsInflowOutAtZeroPressure) {
  Model model = channel(40, 15, 0.1);
  model.probes = {{"outlet", {40, 7.5}}, {"middle", {20, 7.5}}};
  const Readings readings = readings_after(model, 12000);
  EXPECT_NEAR(readings.inflow, 0.05 * 2 / 3 * 15, 1e-9);
  EXPECT_NEAR(readings.outflow, readings.inflow, 1e-9);
  const double gradient = 8 * 0.1 * 0.05 / (15 * 15);
  EXPECT_NEAR(readings.probes[0].pressure, 0, 0.1 * gradient);
  EXPECT_NEAR(readings.probes[1].pressure, 20 * gradient, 0.2 * gradient);
  EXPECT_NEAR(readings.probes[0].velocity.x(), 0.05, 5e-4);
}

TEST(Sides, AnInletIsStableInAFastStream) {
  Model model = periodic_box(32, 24, 0.05 / 20);
  set_sides(model, 0, {.type = Type::inlet, .velocity = velocity("0.05")}, {Type::outlet});
  model.initial_velocity = velocity("0.05 + 1e-4 * sin(1234*x*y)", "1e-4 * sin(777*x*y)");
  Solver solver(model, {});
  EXPECT_TRUE(solver.advance(6000));
  EXPECT_NEAR(solver.inspect(false).max_mach * sound_speed, 0.05, 1e-5);
}

TEST(Sides, AnInletFollowsItsRampAndItsFormula) {
  Model model = closed_box(60, 4, Type::slip);
  set_sides(model, 0, {.type = Type::inlet, .velocity = velocity("1e-5 * (100 + t)"), .ramp = 400},
            {Type::outlet});
  model.boundaries[x_min].zou_he = true;
  model.probes = {{"inlet", {0.5, 2}}};
  EXPECT_NEAR(readings_after(model, 200).probes[0].velocity.x(), 0.5 * 3e-3, 1e-13);
  EXPECT_NEAR(readings_after(model, 500).probes[0].velocity.x(), 6e-3, 1e-13);
}

/// The share of the kinetic energy that is left after sound has had time for `round_trips`.
double ringing(bool zou_he, int length, const std::string& wave, int round_trips) {
  Model model = periodic_box(length, 2, 0.002);
  set_sides(model, 0, {Type::wall}, {Type::outlet, zou_he});
  model.initial_velocity = velocity(wave);
  Solver solver(model, {});
  const double first = solver.inspect(false).kinetic_energy;
  solver.advance(std::llround(round_trips * 2 * length / sound_speed));
  return solver.inspect(false).kinetic_energy / first;
}

TEST(Sides, TheOutletLetsLongSoundWavesLeave) {
  const std::string wave = "0.01 * sin(pi*x/2000)";
  EXPECT_LT(ringing(false, 1000, wave, 4), 1e-3);
  EXPECT_GT(ringing(true, 1000, wave, 4), 0.9);
}

TEST(Sides, TheOutletsDelayDoesNotAmplifyShortSoundWaves) {
  for (const int length : {20, 60, 200}) {
    EXPECT_LT(ringing(false, length, "0.01 * exp(-(x - 10)^2 / 20)", 60), 1e-4) << length;
  }
}

/// A channel with an off-centre plate, flowing in through `inlet`.
Model channel_from(Side inlet, bool zou_he) {
  const int along = inlet.axis, across = 1 - along;
  Model model = along == 0 ? periodic_box(40, 21) : periodic_box(21, 40);
  Boundary in{.type = Type::inlet, .zou_he = zou_he}, out{Type::outlet, zou_he};
  in.velocity.components[along] =
      Formula(fmt::format("{} * 0.002 * {}", inlet.inward(), along == 0 ? 'y' : 'x'), {});
  in.velocity.components[across] = 0.004;
  set_sides(model, along, inlet.high ? out : in, inlet.high ? in : out);
  set_sides(model, across, {Type::wall}, {Type::slip});
  Vec2 center, size;
  center[along] = inlet.high ? 40 - 12.3 : 12.3;
  center[across] = 8.1;
  size[along] = 3.3;
  size[across] = 7.4;
  add_body(model, Shape::ellipse(size), center);
  return model;
}

TEST(Sides, EveryTypeWorksAlikeOnEverySide) {
  for (const bool zou_he : {false, true}) {
    const Vec3 expected = readings_after(channel_from({0, false}, zou_he), 300).bodies[0].force;
    EXPECT_GT(expected.x(), 1e-3);
    for (int number = 1; number < 4; ++number) {
      const Side inlet = Side::numbered(number);
      const Vec3 force = readings_after(channel_from(inlet, zou_he), 300).bodies[0].force;
      EXPECT_NEAR(inlet.inward() * force[inlet.axis], expected.x(), 1e-11) << inlet.name();
      EXPECT_NEAR(force[1 - inlet.axis], expected.y(), 1e-11) << inlet.name();
    }
  }
}

}  // namespace
}  // namespace wakeline::lattice::test
