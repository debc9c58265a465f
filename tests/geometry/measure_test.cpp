// Moments and sectors.

#include <gtest/gtest.h>

#include <numbers>

#include "wakeline/geometry/moments.hpp"
#include "wakeline/geometry/sector.hpp"

namespace wakeline {
namespace {

using std::numbers::pi;

Ring square_ring(Vec2 low, double side) {
  return {low, low + Vec2{side, 0}, low + Vec2{side, side}, low + Vec2{0, side}};
}

TEST(Moments, AreThoseOfAnEllipse) {
  const Moments moments = moments_of(Shape::ellipse({4, 2}).placed({{100, -7}, pi / 4}));
  EXPECT_NEAR(norm(moments.centroid - Vec2{100, -7}), 0, 1e-12);
  EXPECT_NEAR(moments.xx, 5.0 / 8, 1e-9);
  EXPECT_NEAR(moments.yy, 5.0 / 8, 1e-9);
  EXPECT_NEAR(moments.xy, 3.0 / 8, 1e-9);
}

TEST(Moments, LeaveOutHolesWhicheverWayTheRingsRun) {
  std::vector<Ring> rings{square_ring({0, 0}, 4), square_ring({1, 1}, 1)};
  for (const int flipped : {0, 1, 0, 1}) {
    std::ranges::reverse(rings[flipped]);
    const Moments moments = moments_of(Shape::polygon(rings));
    const double mean = (16 * 2 - 1.5) / 15;
    EXPECT_NEAR(moments.centroid.x(), mean, 1e-14);
    EXPECT_NEAR(moments.yy, (256.0 / 3 - 7.0 / 3) / 15 - mean * mean, 1e-13);
    EXPECT_NEAR(moments.xy, (64 - 2.25) / 15 - mean * mean, 1e-13);
  }
}

TEST(AddedMass, OfAnEllipseFollowsItsTurnAndThePivot) {
  const Shape ellipse = Shape::ellipse({4, 2});
  const double turning = pi * 9 / 8;
  const auto error = [&](double angle, Vec2 pivot, const DofVector& exact) {
    return norm(ellipse_added_mass(moments_of(ellipse.placed({{}, angle})), pivot) - exact);
  };
  EXPECT_LT(error(0, {}, {pi, 4 * pi, turning}), 1e-8);
  EXPECT_LT(error(pi / 2, {3, 0}, {4 * pi, pi, turning + 9 * pi}), 1e-7);
  EXPECT_LT(error(pi / 6, rotated({-3, 0}, pi / 6), {1.75 * pi, 3.25 * pi, turning + 36 * pi}),
            1e-7);
}

TEST(Sector, HoldsItsShareOfTheOutline) {
  EXPECT_NEAR(length_in_sector(Shape::circle(2).placed({{5, 5}, 1}), 3, 0.5), 0.5, 1e-4);
  const Shape box = Shape::rectangle({2, 4}).placed({{1, 1}, pi / 2});
  EXPECT_NEAR(length_in_sector(box, pi / 2, pi / 2), 2, 1e-12);
  EXPECT_NEAR(length_in_sector(box, pi / 2, 3 * pi / 2), 10, 1e-12);
  EXPECT_NEAR(length_in_sector(box, 0.3, 2 * pi), 12, 1e-12);
  EXPECT_EQ(length_in_sector(Shape::polygon({square_ring({1, 1}, 1)}), pi, 1), 0);
}

}  // namespace
}  // namespace wakeline
