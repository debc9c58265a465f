#include "wakeline/lattice/kernels/central_moments.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

/// By its definition, from populations that are stored minus their weights.
double central_moment(const Populations<D2Q9, double>& f, Vec2 u, int along_x, int along_y) {
  double sum = 0;
  for (int q = 0; q < D2Q9::size; ++q) {
    sum += (f[q] + D2Q9::weight(q)) * std::pow(D2Q9::cx(q) - u.x(), along_x) *
           std::pow(D2Q9::cy(q) - u.y(), along_y);
  }
  return sum;
}

TEST(CentralMoments, KeepTheShearStressesAndResetTheRest) {
  const Populations<D2Q9, double> f{0.01, 0.03, -0.02, -0.015, 0.004, 0.009, -0.007, 0.001, 0.012};
  const double density = central_moment(f, {}, 0, 0);
  const Vec2 u = Vec2{central_moment(f, {}, 1, 0), central_moment(f, {}, 0, 1)} / density;
  const double stretch = central_moment(f, u, 2, 0) - central_moment(f, u, 0, 2);
  const double shear = central_moment(f, u, 1, 1);
  for (const double smagorinsky : {0.0, 0.2}) {
    const double strain = 1.5 * std::hypot(stretch, 2 * shear) / (density * 0.51);
    const double tau = 0.51 + 3 * squared(smagorinsky) * strain;
    const double kept = 1 - 1 / tau;
    const CentralMoments<double> collision(0.51, smagorinsky);
    const Populations<D2Q9, double> after = collision.relax(collision.prepare(f));
    const double wanted[3][3] = {{density, 0, density / 3 - kept * stretch / 2},
                                 {0, kept * shear, 0},
                                 {density / 3 + kept * stretch / 2, 0, density / 9}};
    for (int n = 0; n < 9; ++n)
      EXPECT_NEAR(central_moment(after, u, n / 3, n % 3), wanted[n / 3][n % 3], 1e-15) << n;
  }
}

TEST(CentralMoments, AUniformForceAcceleratesTheFluidExactly) {
  Model model = periodic_box(5, 4);
  model.collision = Collision::central_moment;
  model.forces = {{model.grid.bounds(), {1e-4, -2e-4}}};
  model.probes = {{"anywhere", {0.1, 3.9}}};
  EXPECT_NEAR(norm(readings_after(model, 100).probes[0].velocity - Vec3{0.01, -0.02, 0}), 0, 1e-13);
}

TEST(CentralMoments, AWaveDecaysAtTheGivenViscosityInAMovingFluid) {
  const double k = 2 * std::numbers::pi / 64;
  Model model = periodic_box(2, 64, 0.002);
  model.collision = Collision::central_moment;
  model.initial_velocity = velocity(fmt::format("0.01 * sin({} * y)", k), "0.064");
  Solver solver(model, {});
  solver.advance(1000);  // once round
  const double before = flow_of(solver)[16].ux[0];
  solver.advance(4000);
  EXPECT_NEAR(std::log(before / flow_of(solver)[16].ux[0]) / (4000 * k * k), 0.002, 0.002 * 0.03);
}

TEST(CentralMoments, HoldAShearLayerThatBgkCannot) {
  Model model = periodic_box(64, 64, 2e-5);
  model.initial_velocity =
      velocity("0.08 * tanh(1.25 * (16 - abs(y - 32)))", "0.004 * sin(pi * x / 32)");
  for (const Collision collision : {Collision::central_moment, Collision::bgk}) {
    model.collision = collision;
    EXPECT_EQ(Solver(model, {}).advance(2000), collision == Collision::central_moment);
  }
}

}  // namespace
}  // namespace wakeline::lattice::test
