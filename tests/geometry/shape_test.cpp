#include "wakeline/geometry/shape.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

namespace wakeline {
namespace {

using testing::DoubleNear;
using testing::Optional;

class RandomShapes : public testing::Test {
 protected:
  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }
  Vec2 point(double range) { return {between(-range, range), between(-range, range)}; }
  Pose pose() { return {point(0.5), between(-7, 7)}; }

  Ring star(int points, double inner, double outer) {
    Ring ring;
    for (int i = 0; i < points; ++i) {
      const double angle = radians(360.0 * i / points);
      ring.push_back(between(inner, outer) * Vec2{std::cos(angle), std::sin(angle)});
    }
    return ring;
  }

 private:
  std::mt19937 random_{1};
};

template <class Visit>
void for_each_edge(const std::vector<Ring>& rings, const Visit& visit) {
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) visit(ring[i], ring[(i + 1) % ring.size()]);
  }
}

double plain_distance(const std::vector<Ring>& rings, Vec2 p) {
  double nearest = HUGE_VAL;
  double turned = 0;
  for_each_edge(rings, [&](Vec2 a, Vec2 b) {
    const double along = std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
    nearest = std::min(nearest, norm(a + along * (b - a) - p));
    turned += std::atan2(cross(a - p, b - p), dot(a - p, b - p));
  });
  return std::lround(turned / radians(360)) % 2 == 0 ? nearest : -nearest;
}

/// 2 if there is none.
double plain_hit(const std::vector<Ring>& rings, Vec2 from, Vec2 to) {
  double first = 2;
  for_each_edge(rings, [&](Vec2 a, Vec2 b) {
    const double t = cross(a - from, b - a) / cross(to - from, b - a);
    const double s = cross(a - from, to - from) / cross(to - from, b - a);
    if (t >= 0 && t <= 1 && s >= 0 && s <= 1) first = std::min(first, t);
  });
  return first;
}

TEST_F(RandomShapes, PolygonsAgreeWithVisitingEveryEdge) {
  for (int points = 8; points < 100; points += 9) {
    const Shape shape = Shape::polygon({star(points, 0.6, 1), star(7, 0.1, 0.5)}).placed(pose());
    const std::vector<Ring> rings = shape.outline();
    for (int trial = 0; trial < 100; ++trial) {
      const Vec2 from = point(1.5);
      const Vec2 to = from + point(trial % 2 == 0 ? 0.2 : 2);
      ASSERT_NEAR(shape.signed_distance(from), plain_distance(rings, from), 1e-14);
      ASSERT_NEAR(shape.first_hit(from, to).value_or(2), plain_hit(rings, from, to), 1e-11);
    }
  }
}

TEST_F(RandomShapes, NoSegmentSlipsThroughAVertex) {
  const Shape shape = Shape::polygon({star(2000, 0.99, 1)}).placed(pose());
  const std::vector<Ring> rings = shape.outline();
  for (const Vec2 vertex : rings.front()) {
    const Vec2 step = 1e-3 * (vertex - shape.pose().center);
    ASSERT_THAT(shape.first_hit(vertex - step, vertex + step), Optional(DoubleNear(0.5, 1e-10)));
    ASSERT_THAT(shape.first_hit(vertex + step, vertex), Optional(DoubleNear(1, 1e-10)));
  }
}

TEST_F(RandomShapes, EllipseDistanceIsASafeStepAndHitsLieOnTheOutline) {
  const Shape shape = Shape::ellipse({2, 0.5}).placed(pose());
  const std::vector<Ring> rings = shape.outline();
  for (int trial = 0; trial < 300; ++trial) {
    const Vec2 from = point(1.2);
    const Vec2 to = point(1.2);
    const double distance = shape.signed_distance(from);
    ASSERT_LE(std::abs(distance), std::abs(plain_distance(rings, from)) + 1e-4);
    const auto hit = shape.first_hit(from, to);
    ASSERT_NEAR(hit.value_or(2), plain_hit(rings, from, to), 5e-3);
    if (!hit) continue;
    const Vec2 surface = from + *hit * (to - from);
    ASSERT_NEAR(shape.signed_distance(surface), 0, 1e-14);
    ASSERT_THAT(shape.first_hit(from, surface), Optional(DoubleNear(1, 1e-9)));
  }
}

TEST_F(RandomShapes, BoundsAreTight) {
  for (const Shape& shape : {Shape::ellipse({2, 0.5}), Shape::polygon({star(9, 0.5, 1)})}) {
    const Shape placed = shape.placed(pose());
    const Box2 drawn = bounds_of(placed.outline());
    EXPECT_LT(norm(placed.bounds().low - drawn.low), 1e-4);
    EXPECT_LT(norm(placed.bounds().high - drawn.high), 1e-4);
  }
}

TEST(Shape, CircleIsExact) {
  const Shape circle = Shape::circle(2).placed({{1, 1}});
  EXPECT_EQ(circle.signed_distance({4, 5}), 4);
  EXPECT_EQ(circle.signed_distance({1, 1}), -1);
  EXPECT_EQ(circle.first_hit({-1, 1}, {3, 1}), 0.25);
  EXPECT_EQ(circle.first_hit({1, 1}, {3, 1}), 0.5);
  EXPECT_EQ(circle.first_hit({1, 1}, {1.5, 1}), std::nullopt);
  EXPECT_EQ(circle.first_hit({2, 1}, {2, 1}), std::nullopt);
  EXPECT_EQ(circle.area(), std::numbers::pi);
}

TEST(Shape, RaysThroughVerticesAndAlongEdgesKeepTheSign) {
  const std::vector<Ring> comb{{{0, 0}, {6, 0}, {7, 1}, {6, 2}, {5, 1}, {4, 2}, {3, 1}, {2, 1}}};
  const Shape shape = Shape::polygon(comb);
  for (int x = -2; x < 18; ++x) {
    for (const double y : {0.0, 1.0, 2.0}) {
      EXPECT_NEAR(shape.signed_distance({x / 2.0, y}), plain_distance(comb, {x / 2.0, y}), 1e-14);
    }
  }
  EXPECT_EQ(shape.first_hit({-1, 0}, {3, 0}), 0.25);
}

TEST(Shape, FindsATrailingEdgeOfAnyThinness) {
  const Shape sliver = Shape::polygon({Ring{{0, -1e-30}, {1, 0}, {0, 1e-30}}});
  EXPECT_THAT(sliver.first_hit({0.999, -0.01}, {0.999, 0.03}), Optional(DoubleNear(0.25, 1e-14)));
  EXPECT_EQ(sliver.first_hit({1.001, -0.01}, {1.001, 0.03}), std::nullopt);
}

TEST(Shape, QuarterTurnsAreExactAndPosesDoNotAccumulate) {
  const Shape plate = Shape::rectangle({4, 2}).placed({{9, 9}, 1});
  for (const double degrees : {90.0, -90.0, 270.0, 3690.0}) {
    const Box2 box = plate.placed({{}, radians(degrees)}).bounds();
    EXPECT_EQ(box.low, (Vec2{-1, -2}));
    EXPECT_EQ(box.high, (Vec2{1, 2}));
  }
}

TEST(Shape, AreaSubtractsHolesAndAddsIslands) {
  const auto square = [](double side) { return Shape::rectangle({side, side}).outline().front(); };
  EXPECT_EQ(Shape::polygon({square(2), square(4), square(1)}).area(), 16 - 4 + 1);
  const Ring touching_every_side{{2, 0}, {0, 2}, {-2, 0}, {0, -2}};
  EXPECT_EQ(Shape::polygon({square(4), touching_every_side}).area(), 8);
}

}  // namespace
}  // namespace wakeline
