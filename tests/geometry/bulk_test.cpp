#include "wakeline/geometry/bulk.hpp"

#include <gtest/gtest.h>

#include "support/meshes.hpp"
#include "wakeline/geometry/decimation.hpp"

namespace wakeline::test {
namespace {

const Box3 everywhere = Box3{}.grown(100);

TEST(Bulk, RaysThroughAMeshAgreeWithTheExactFormulas) {
  const Vec3 center{1, 2, 3}, axis = Vec3{2, 1, 2} / 3;
  const Solid box = Solid::box({4, 2, 1}).placed(center, axis, 0.7);
  const Solid mesh = solid_of(box_facets({{0, 0, 0}, {4, 2, 1}})).placed(center, axis, 0.7);
  const auto is_inside = [&](const Vec3& point) { return box.signed_distance(point, 0) < 0; };
  const Bulk exact = bulk_of(box, everywhere, {}), measured = bulk_of(mesh, everywhere, is_inside);
  EXPECT_DOUBLE_EQ(exact.volume, 8);
  EXPECT_NEAR(measured.volume, 8, 0.004);
  EXPECT_LT(norm(measured.centroid - center), 1e-3);
  for (const int row : {0, 1, 2}) EXPECT_LT(norm(measured.spread[row] - exact.spread[row]), 2e-3);
  const Vec3 long_way = Rotation::about(axis, {std::cos(0.7), std::sin(0.7)}).axes[0];
  EXPECT_NEAR(dot(long_way, Rotation{exact.inertia(12, {})}(long_way)), 4 + 1, 1e-12);
}

/// Lamb 1932, §115, for a spheroid twice as long as it is wide.
TEST(Bulk, GivesLambsAddedMasses) {
  const Bulk bulk = bulk_of(Solid::ellipsoid({4, 2, 2}), everywhere, {});
  const DofVector added = ellipsoid_added_mass(bulk, {}, {0, 0, 1});
  EXPECT_NEAR(added[Dof::x] / bulk.volume, 0.209, 0.002);
  EXPECT_NEAR(added[Dof::z] / bulk.volume, 0.702, 0.003);
  EXPECT_NEAR(added[Dof::angle] / bulk.inertia(bulk.volume, {})[2][2], 0.240, 0.002);
}

TEST(Decimation, KeepsASurfaceClosedAndInPlace) {
  const Mesh ball = decimated(*mesh_of(sphere_facets({}, 10, 48)), 0.01);
  EXPECT_LT(ball.triangles(), 12 * 48 * 48 / 2);
  EXPECT_EQ(ball.open_edges(), 0);
  for (std::uint32_t face = 0; face < ball.tree().faces().size(); ++face) {
    const auto [a, b, c] = ball.tree().triangle(face);
    ASSERT_NEAR(norm(ball.bounds().center() + (a + b + c) / 3), 10, 0.05);
  }
  const Mesh box = decimated(*mesh_of(box_facets({{0, 0, 0}, {8, 4, 2}}, 8)), 0.01);
  EXPECT_LT(box.triangles(), 60);
  EXPECT_NEAR(shell_of(Solid::of(std::make_shared<const Mesh>(box), 1)).volume, 112, 1e-9);
}

}  // namespace
}  // namespace wakeline::test
