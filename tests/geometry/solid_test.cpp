#include "wakeline/geometry/solid.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "support/meshes.hpp"
#include "wakeline/core/random.hpp"

namespace wakeline {
namespace {

const Box3 all_space = Box3{}.grown(100);
const Vec3 slant = Vec3{1, 2, 3} / std::sqrt(14.0), along_x{1, 0, 0}, along_z{0, 0, 1};

Vec3 point_numbered(int number, int which) {
  return {random_at({number, which, 0}), random_at({number, which, 1}),
          random_at({number, which, 2})};
}

double total_length(const std::vector<Edge>& edges) {
  return std::accumulate(edges.begin(), edges.end(), 0.0,
                         [](double sum, const Edge& e) { return sum + norm(e.to - e.from); });
}

TEST(Solid, AnEndlessPrismGivesItsOutlinesBits) {
  const Shape outline = Shape::ellipse({1.4, 0.6}).placed({{0.1, 0.2}, 0.4});
  const Solid prism = outline;
  for (int i = 0; i < 100; ++i) {
    const Vec3 a = point_numbered(i, 0), b = point_numbered(i, 1);
    EXPECT_EQ(prism.signed_distance(a, 1), outline.signed_distance(in_plane(a)));
    EXPECT_EQ(prism.first_hit(a, b), outline.first_hit(in_plane(a), in_plane(b)));
  }
  EXPECT_EQ(prism.length(), 1.4);
  EXPECT_TRUE(std::isinf(prism.bounds().high.z()));
  EXPECT_EQ(prism.shifted({1, 0, 2}).center(), (Vec3{1.1, 0.2, 2}));
  EXPECT_EQ(prism.shifted({1, 0, 2}).section().pose().center.x(), 1.1);
}

TEST(Solid, ABoxAndItsMeshAgree) {
  const Vec3 size{1.2, 0.8, 0.5}, center{0.1, 0, -0.1};
  const Solid box = Solid::box(size).placed(center, slant, 0.7);
  const auto millimetres = test::mesh_of(test::box_facets({{}, 1000 * size}, 5));
  const Solid mesh = Solid::of(millimetres, 1e-3).placed(center, slant, 0.7);
  EXPECT_LT(norm(box.bounds().high - mesh.bounds().high), 1e-14);
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec3 a = point_numbered(i, 0), b = point_numbered(i, 1);
    hits += box.first_hit(a, b).has_value();
    EXPECT_NEAR(box.first_hit(a, b).value_or(2), mesh.first_hit(a, b).value_or(2), 1e-12);
    const double exact = std::abs(box.signed_distance(a, 0));
    const double to_box = std::sqrt(squared_gap(mesh.bounds(), a));
    EXPECT_NEAR(mesh.signed_distance(a, 0.3), std::max(to_box, std::min(exact, 0.3)), 1e-12);
  }
  EXPECT_GT(hits, 200);
  for (const Vec3& direction : {along_x, along_z, slant}) {
    EXPECT_NEAR(mesh.frontal_area(direction, all_space), box.frontal_area(direction, all_space),
                1e-5);
  }
}

TEST(Solid, NoSegmentSlipsThroughAVertexOrAnEdge) {
  const test::Facets facets = test::sphere_facets({0.3, 0.1, 0.2}, 1, 8);
  const Solid sphere = test::solid_of(facets);
  for (int i = 0; i < std::ssize(facets); ++i) {
    const auto& [a, b, c] = facets[i];
    for (const Vec3& aim : {a, 0.5 * (a + b), 0.5 * (a + c)}) {
      const Vec3 from = sphere.center() + 0.3 * point_numbered(i, 0);
      EXPECT_NEAR(sphere.first_hit(from, 2 * aim - from).value_or(2), 0.5, 1e-12);
      EXPECT_NEAR(sphere.first_hit(from, aim).value_or(2), 1, 1e-12);
    }
  }
}

TEST(Solid, ASegmentAlongAFaceMeetsItAtItsEdge) {
  for (const Solid& cube :
       {Solid::box({2, 2, 2}), test::solid_of(test::box_facets(Box3{}.grown(1)))}) {
    EXPECT_EQ(cube.first_hit({-2, 0.25, 1}, {0, 0.5, 1}), 0.5);
    EXPECT_EQ(cube.first_hit({1, 0.25, -2}, {1, 0.25, 0}), 0.5);
    EXPECT_EQ(cube.first_hit({1, 0.25, 0}, {1, 0.25, 0.5}), 0);
    EXPECT_EQ(cube.first_hit({-2, 1.5, 1}, {2, 1.5, 1}), std::nullopt);
  }
  const Solid sheet = test::solid_of({{Vec3{0, 0, 0}, Vec3{4, 0, 0}, Vec3{0, 4, 0}}});
  EXPECT_EQ(sheet.first_hit({4, 1, 0}, {2, 1, 0}), 0.5);
  EXPECT_EQ(sheet.first_hit({4, 1, 0}, {3.5, 1, 0}), std::nullopt);
}

TEST(Solid, AMeshsBitsDoNotDependOnItsWinding) {
  const test::Facets facets = test::sphere_facets({}, 0.7, 6);
  test::Facets flipped(facets.rbegin(), facets.rend());
  for (Triangle& facet : flipped) std::swap(facet[0], facet[2]);
  const Solid plain = test::solid_of(facets), dirty = test::solid_of(test::joined(flipped, facets));
  for (int i = 0; i < 300; ++i) {
    const Vec3 a = point_numbered(i, 0), b = point_numbered(i, 1);
    EXPECT_EQ(plain.first_hit(a, b), dirty.first_hit(a, b));
    EXPECT_EQ(plain.signed_distance(a, 1), dirty.signed_distance(a, 1));
  }
}

TEST(Solid, HitsLieOnTheSurfaceAndNoNearerThanTheDistance) {
  for (const Solid& form : {Solid::ellipsoid({1.6, 1, 0.6}), Solid::ellipsoid({1, 1, 1}),
                            Solid::prism(Shape::ellipse({1.5, 0.8}), 0.7)}) {
    const Solid solid = form.placed({0.1, 0, 0}, slant, 1);
    for (int i = 0; i < 500; ++i) {
      const Vec3 a = point_numbered(i, 0), b = 0.5 * point_numbered(i, 1);
      const double distance = solid.signed_distance(a, 0);
      const auto hit = solid.first_hit(a, b);
      EXPECT_TRUE(hit || distance * solid.signed_distance(b, 0) > 0);
      if (!hit) continue;
      EXPECT_NEAR(solid.signed_distance(a + *hit * (b - a), 0), 0, 1e-13);
      EXPECT_LE(std::abs(distance), *hit * norm(b - a) + 1e-13);
    }
  }
}

TEST(Solid, QuarterTurnsAreExact) {
  const Solid turned = Solid::box({1, 2, 3}).placed({1, 1, 1}, along_x, radians(90));
  EXPECT_EQ(turned.bounds().low, (Vec3{0.5, -0.5, 0}));
  EXPECT_EQ(turned.first_hit({1, 3, 1}, {1, 2, 1}), 0.5);
  EXPECT_EQ(turned.length(), 3);
  const Shape aside = Shape::circle(1).placed({{2, 0}});
  EXPECT_EQ(Solid::prism(aside, 5).placed({}, along_z, radians(90)).bounds().high.y(), 2.5);
}

TEST(Solid, KnowsItsAxesOfRoundness) {
  const Solid wheel = Solid::prism(Shape::circle(1), 3).placed({}, {0, 1, 0}, radians(90));
  EXPECT_TRUE(wheel.is_round_about(along_x));
  EXPECT_FALSE(wheel.is_round_about(along_z));
  EXPECT_EQ(wheel.length(), 1);
  EXPECT_TRUE(Solid::ellipsoid({1, 1, 1}).is_round_about(slant));
  EXPECT_TRUE(Solid::ellipsoid({2, 1, 1}).is_round_about(along_x));
  EXPECT_FALSE(Solid::ellipsoid({2, 1, 1}).is_round_about(along_z));
  EXPECT_FALSE(Solid::box({1, 1, 1}).is_round_about(along_z));
}

TEST(Solid, FrontalAreaIsThatOfThePartWithinTheRegion) {
  const Box3 above{{-9, -9, 0}, {9, 9, 4}}, slice{{-0.1, -9, -9}, {0.1, 9, 9}};
  const double disc = std::numbers::pi;
  const Solid ball = Solid::ellipsoid({2, 2, 2});
  EXPECT_DOUBLE_EQ(ball.frontal_area(slant, all_space), disc);
  EXPECT_NEAR(ball.frontal_area(along_x, above), disc / 2, 5e-4);
  EXPECT_NEAR(ball.frontal_area(along_x, slice), disc, 1e-3);
  EXPECT_EQ(ball.shifted({0, 0, -2}).frontal_area(along_x, above), 0);

  EXPECT_EQ(Solid(Shape::circle(2)).frontal_area(along_x, above), 8);
  EXPECT_NEAR(Solid(Shape::circle(2)).frontal_area(along_z, above), disc, 1e-3);
  const Ring outer = Shape::rectangle({4, 2}).outline()[0], hole{{0, 0}, {1, 0}, {0, 0.5}};
  const Shape plate = Shape::polygon({outer, hole});
  EXPECT_NEAR(Solid(plate).frontal_area(along_x, above), 8, 1e-11);
  EXPECT_NEAR(Solid::prism(plate, 1).frontal_area(along_z, all_space), 7.75, 1e-4);
}

TEST(Solid, CutsAreWholeOutlinesWithinTheRegion) {
  const Box3 right{{0, -9, -9}, {9, 9, 9}};
  EXPECT_NEAR(total_length(Solid::ellipsoid({2, 2, 2}).cut(2, 0.6, right)), 0.8 * std::numbers::pi,
              1e-3);
  for (const double z : {-1.5, 0.0, 1.5}) {
    EXPECT_NEAR(total_length(Solid::box({1, 2, 3}).cut(2, z, all_space)), 6, 1e-12);
  }
  EXPECT_NEAR(total_length(Solid::prism(Shape::circle(2), 3).cut(1, 0, all_space)), 10, 1e-12);
  const Solid bar = Shape::rectangle({1, 2});
  EXPECT_NEAR(total_length(bar.cut(2, 1, right)), 3, 1e-12);
  for (const Edge& edge : bar.cut(0, 0.2, right)) EXPECT_EQ(std::abs(edge.from.x()), 1);
  EXPECT_NEAR(total_length(bar.cut(0, 0.2, right)), 36, 1e-12);
}

TEST(Solid, SurfacePointsAreSpreadByArea) {
  const Solid ball = Solid::ellipsoid({2, 2, 2});
  const std::vector<Vec3> points = ball.surface_points({{-9, -9, 0}, {9, 9, 9}});
  ASSERT_GE(points.size(), 300U);
  double height = 0;
  for (const Vec3& point : points) {
    EXPECT_NEAR(norm(point), 1, 1e-4);
    height += point.z() / static_cast<double>(points.size());
  }
  EXPECT_NEAR(height, 0.5, 0.01);
  EXPECT_TRUE(ball.surface_points(Box3{}.grown(0.5)).empty());
}

}  // namespace
}  // namespace wakeline
