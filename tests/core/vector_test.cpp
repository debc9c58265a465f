#include "wakeline/core/vector.hpp"

#include <gtest/gtest.h>

namespace wakeline {
namespace {

TEST(Vec, DoesArithmeticByComponent) {
  const Vec2 a{1, 2}, b{3, -5};
  EXPECT_EQ(a + b, (Vec2{4, -3}));
  EXPECT_EQ(a - b, (Vec2{-2, 7}));
  EXPECT_EQ(-a, (Vec2{-1, -2}));
  EXPECT_EQ(3 * a, (Vec2{3, 6}));
  EXPECT_EQ(b / 2, (Vec2{1.5, -2.5}));
}

TEST(Vec, HasProductsInAnyDimension) {
  EXPECT_EQ(dot(Vec2{1, 2}, Vec2{3, -5}), -7);
  EXPECT_EQ(norm(Vec2{3, -4}), 5);
  EXPECT_EQ(norm(Vec<3>{2, 3, 6}), 7);
}

TEST(Vec, TurnsAnticlockwise) {
  EXPECT_EQ(perpendicular({2, 1}), (Vec2{-1, 2}));
  EXPECT_EQ(cross({1, 0}, {0, 1}), 1);
  EXPECT_EQ(cross({2, 1}, {4, 2}), 0);
  EXPECT_EQ(radians(180), std::numbers::pi);
}

TEST(Box, HasASizeAndACenter) {
  const Box2 box{{1, 2}, {5, 4}};
  EXPECT_EQ(box.size(), (Vec2{4, 2}));
  EXPECT_EQ(box.center(), (Vec2{3, 3}));
}

TEST(Box, IncludesItsEdges) {
  const Box2 box{{1, 2}, {5, 4}};
  EXPECT_TRUE(box.contains({1, 4}));
  EXPECT_FALSE(box.contains({0.99, 3}));
  EXPECT_FALSE(box.contains({3, 4.01}));
  EXPECT_TRUE(box.overlaps({{5, 4}, {6, 6}}));
  EXPECT_TRUE(box.overlaps({{2, 0}, {3, 9}}));
  EXPECT_FALSE(box.overlaps({{2, 5}, {3, 9}}));
}

TEST(Box, GrowsAndJoins) {
  const Box2 box{{1, 2}, {5, 4}};
  EXPECT_EQ(box.grown(1).low, (Vec2{0, 1}));
  EXPECT_EQ(box.grown(1).high, (Vec2{6, 5}));
  const Box2 both = box.joined({{2, -1}, {7, 0}});
  EXPECT_EQ(both.low, (Vec2{1, -1}));
  EXPECT_EQ(both.high, (Vec2{7, 4}));
}

}  // namespace
}  // namespace wakeline
