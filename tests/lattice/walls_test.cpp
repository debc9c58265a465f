#include "wakeline/lattice/kernels/walls.hpp"

#include <gtest/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

TEST(QuadraticWalls, ReturnALinearProfileExactly) {
  for (int step = 0; step <= 20; ++step) {
    const double q = step / 20.0;
    const LinkWeights weights = parabolic(q, 0.6);
    EXPECT_NEAR(weights.self + weights.opposite + weights.behind + weights.opposite_behind, 1,
                1e-15);
    // The odd parts of the populations, for a velocity that is zero on the wall.
    const double here = q, behind = 1 + q, returning = -(q - 1);
    const double odd = (weights.self - weights.opposite) * here +
                       (weights.behind - weights.opposite_behind) * behind;
    EXPECT_NEAR(odd, returning, 1e-15) << q;
  }
}

TEST(QuadraticWalls, AreStableAlongAFlatWallAtAnyDistance) {
  for (const double q : {0.01, 0.06, 0.15, 0.25, 0.9, 0.99}) {
    Model model = periodic_box(12, 14, 0.008);
    model.collision = Collision::central_moment;
    model.walls = Walls::quadratic;
    model.initial_velocity = velocity("0.002 * sin(x * x + y)", "0.002 * cos(x * x * y)");
    add_body(model, Shape::rectangle({20, 5 - 2 * q}), {6, 7});
    Solver solver(model, {});
    const double start = solver.inspect(false).kinetic_energy;
    ASSERT_TRUE(solver.advance(3000)) << q;
    EXPECT_LT(solver.inspect(false).kinetic_energy, start) << q;
  }
}

}  // namespace
}  // namespace wakeline::lattice::test
