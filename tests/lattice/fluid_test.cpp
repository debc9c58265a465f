#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

constexpr Box3 everywhere{{0, 0, 0}, {1000, 1000, 1000}};

TEST(Fluid, ForcedChannelFlowIsExactAtAnyViscosity) {
  for (const double viscosity : {0.03, 0.5}) {
    Model model = periodic_box(3, 9, viscosity);
    set_sides(model, 1, {Type::wall}, {Type::wall});
    const double acceleration = 0.05 * 8 * viscosity / 81;
    model.forces = {{everywhere, {acceleration, 0}}};
    Solver solver(model, {});
    solver.advance(10000);
    for (const FlowRow& row : flow_of(solver)) {
      const double y = row.y + 0.5;
      EXPECT_NEAR(row.ux[1], acceleration / (2 * viscosity) * y * (9 - y), 1e-14);
    }
  }
}

TEST(Fluid, AUniformForceAcceleratesItExactly) {
  Model model = periodic_box(5, 4);
  model.forces = {{everywhere, {1e-4, -2e-4}}};
  model.probes = {{"anywhere", {0.1, 3.9}}};
  const Vec3 reached = readings_after(model, 100).probes[0].velocity;
  EXPECT_NEAR(reached.x(), 0.01, 1e-13);
  EXPECT_NEAR(reached.y(), -0.02, 1e-13);
}

TEST(Fluid, AForceRegionActsByItsAreaAndWrapsAround) {
  Model model = periodic_box(20, 20);
  model.forces = {{plane_region({-2.25, 3.5}, {4.5, 8.75}), {1e-9, 0}}};
  Solver solver(model, {});
  const Vec3 before = momentum_of(solver);
  solver.advance(10);
  EXPECT_NEAR((momentum_of(solver) - before).x() / (10 * 1e-9), 6.75 * 5.25, 1e-5);
}

double taylor_green_error(int cells) {
  const double k = 2 * std::numbers::pi / cells, speed = 0.32 / cells;
  Model model = periodic_box(cells, cells, 0.05);
  model.initial_velocity = velocity(fmt::format("{0} * sin({1}*x) * cos({1}*y)", speed, k),
                                    fmt::format("-{0} * cos({1}*x) * sin({1}*y)", speed, k));
  Solver solver(model, {});
  solver.advance(cells * cells / 4);
  const double exact = speed * speed / 4 * std::exp(-4 * 0.05 * k * k * solver.time());
  return std::abs(solver.inspect(false).kinetic_energy / exact - 1);
}

TEST(Fluid, VorticesDecayAtSecondOrder) {
  EXPECT_NEAR(std::log2(taylor_green_error(32) / taylor_green_error(64)), 2, 0.1);
}

TEST(Fluid, FloatKeepsMomentumOverALongRun) {
  Model model = periodic_box(16, 4, 0.0123);
  model.precision = Precision::float32;
  model.initial_velocity = velocity("0.03", "0.01 + 0.01 * sin(pi*x/8)");
  Solver solver(model, {});
  solver.advance(100000);
  EXPECT_NEAR(momentum_of(solver).x() / 64, 0.03, 0.03 * 1e-4);
  EXPECT_NEAR(solver.inspect(false).mean_density, 1, 1e-6);
}

TEST(Fluid, TheHealthGuardFindsTheCellThatIsTooFast) {
  Model model = periodic_box(40, 30);
  model.initial_velocity = velocity("0.31 * exp(-((x - 27.5)^2 + (y - 8.5)^2) / 200)");
  EXPECT_EQ(Solver(model, {}).inspect(false).unhealthy_cell, (Cell3{27, 8, 0}));
  model.initial_velocity = velocity("0.29");
  EXPECT_FALSE(Solver(model, {}).inspect(false).unhealthy_cell);
}

TEST(Fluid, TheHealthGuardSeesValuesThatAreNotFinite) {
  Model model = periodic_box(20, 20, 0.002);
  model.initial_velocity = velocity("2 * sin(x*y)");
  Solver solver(model, {});
  EXPECT_FALSE(solver.advance(3000));
  EXPECT_EQ(solver.step(), guard::interval);
  while (solver.step() < 3000) solver.advance(3000);
  const Inspection inspection = solver.inspect(false);
  EXPECT_FALSE(std::isfinite(inspection.kinetic_energy));
  EXPECT_TRUE(inspection.unhealthy_cell);
}

}  // namespace
}  // namespace wakeline::lattice::test
