#include "wakeline/lattice/setup/voxels.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "support/files.hpp"
#include "support/meshes.hpp"
#include "wakeline/core/random.hpp"
#include "wakeline/geometry/mesh_file.hpp"

namespace wakeline::lattice {
namespace {

using wakeline::test::box_facets, wakeline::test::contents, wakeline::test::Facets,
    wakeline::test::joined, wakeline::test::solid_of, wakeline::test::sphere_facets,
    wakeline::test::test_data;

constexpr Grid3 voxel_grid{{24, 20, 22}, 1};
constexpr std::array<bool, 6> no_walls{}, tunnel_walls{false, false, true, true, true, true},
    all_walls{true, true, true, true, true, true};
constexpr Vec3 ball_center{11.3, 10.1, 10.8};

Voxels voxels_of(const Facets& facets, const std::array<bool, 6>& walls = no_walls,
                 bool hollow = false, int threads = 1) {
  return {solid_of(facets), voxel_grid, walls, hollow, threads};
}

int wrong_voxels(const Voxels& voxels, const std::function<bool(const Vec3&)>& is_solid) {
  int wrong = 0;
  Block{{}, voxel_grid.cells}.for_each([&](const Cell3& cell) {
    wrong += voxels.is_solid(voxel_grid.center(cell)) != is_solid(voxel_grid.center(cell));
  });
  return wrong;
}

auto inside_of(const Box3& box) {
  return [box](const Vec3& point) { return box.contains(point); };
}

TEST(Voxels, ASphereNeedsNoRepair) {
  const Facets ball = sphere_facets(ball_center, 7, 24);
  const Voxels clean = voxels_of(ball);
  const auto as_clean = [&](const Vec3& point) { return clean.is_solid(point); };
  const Solid surface = solid_of(ball);
  EXPECT_EQ(wrong_voxels(clean, [&](const Vec3& p) { return !surface.first_hit(ball_center, p); }),
            0);
  EXPECT_EQ(clean.pockets(), 0);

  Facets flipped = ball, holed, cracked = ball;
  for (int i = 0; i < std::ssize(ball); ++i) {
    if (random_at({i}) > 0) std::swap(flipped[i][0], flipped[i][1]);
    // Nothing tells on which side of a missing face a centre right next to it is.
    const auto is_at_face = [&](const Vec3& corner) {
      Vec3 centre;
      for (int axis = 0; axis < 3; ++axis) centre[axis] = std::floor(corner[axis]) + 0.5;
      return squared_gap(ball[i], centre) < squared(0.1);
    };
    if (random_at({i, 1}) < 0.96 || std::ranges::any_of(ball[i], is_at_face)) {
      holed.push_back(ball[i]);
    }
    cracked[i][0] += 1e-7 * (ball[i][1] - ball[i][0]);
  }
  ASSERT_LT(holed.size() + 100, ball.size());
  for (const Facets& dirty : {flipped, joined(ball, flipped), holed, cracked}) {
    EXPECT_EQ(wrong_voxels(voxels_of(dirty), as_clean), 0);
  }
  EXPECT_EQ(wrong_voxels(voxels_of(holed, no_walls, false, 5), as_clean), 0);
  EXPECT_EQ(wrong_voxels(voxels_of(ball, no_walls, true), std::not_fn(as_clean)), 0);
}

TEST(Voxels, CentresOnAFaceAreSolid) {
  const Box3 box{{4.5, 5.5, 6.5}, {12.5, 11.5, 10.5}};
  EXPECT_EQ(wrong_voxels(voxels_of(box_facets(box)), inside_of(box)), 0);
}

TEST(Voxels, ASheetHasFluidOnBothSides) {
  const Facets sheet{{Vec3{9, -30, -30}, Vec3{12.1, 90, -30}, Vec3{15.3, -30, 90}}};
  EXPECT_EQ(wrong_voxels(voxels_of(sheet, tunnel_walls), [](const Vec3&) { return false; }), 0);
}

TEST(Voxels, ABuildingOpenToTheFloorIsSolid) {
  const Box3 box{{6.2, 5.2, 0}, {14.2, 13.2, 9.2}};
  Facets building = box_facets(box);
  building.erase(building.begin() + 8, building.begin() + 10);
  for (const auto& walls : {tunnel_walls, all_walls}) {
    EXPECT_EQ(wrong_voxels(voxels_of(building, walls), inside_of(box)), 0);
  }
}

TEST(Voxels, ABuildingCutOpenByAPeriodicSideIsSolid) {
  const Box3 box{{6.2, 0, 0}, {14.2, 4.2, 9.2}};
  Facets half = box_facets(box);
  half.erase(half.begin() + 8, half.begin() + 10);
  half.erase(half.begin() + 4, half.begin() + 6);
  const Voxels voxels(solid_of(half), {voxel_grid.cells, 1, {true, true, false}},
                      {false, false, false, false, true, true}, false, 1);
  EXPECT_EQ(wrong_voxels(voxels, inside_of(box)), 0);
}

TEST(Voxels, AirUnderATallTerrainsTopIsFluid) {
  const Facets slope{{Vec3{-1, -1, 1}, Vec3{25, -1, 1}, Vec3{25, 21, 23}},
                     {Vec3{-1, -1, 1}, Vec3{25, 21, 23}, Vec3{-1, 21, 23}}};
  EXPECT_FALSE(voxels_of(slope, tunnel_walls).is_solid({12.5, 4.5, 16.5}));
}

TEST(Voxels, ABodyThatCrossesTheOutletStaysSolid) {
  const Box3 box{{15.2, 5.2, 5.2}, {40, 13.2, 12.2}};
  EXPECT_EQ(wrong_voxels(voxels_of(box_facets(box), tunnel_walls), inside_of(box)), 0);
}

TEST(Voxels, AHollowPipeHoldsTheFluidWithOrWithoutCaps) {
  const Box3 capped{{-3, 5.2, 5.2}, {30, 13.2, 12.2}}, flush{{0, 5.2, 5.2}, {24, 13.2, 12.2}};
  Facets open = box_facets(flush);
  open.erase(open.begin(), open.begin() + 4);
  for (const Facets& pipe : {box_facets(capped), open}) {
    for (const auto& walls : {no_walls, tunnel_walls}) {
      EXPECT_EQ(wrong_voxels(voxels_of(pipe, walls, true), std::not_fn(inside_of(flush))), 0);
    }
  }
}

TEST(Voxels, ACavityIsAPocketAndAnOverlapIsNot) {
  const Box3 outer{{2.2, 2.2, 2.2}, {20.2, 18.2, 19.2}}, cavity{{8, 7, 7}, {14, 13, 14}};
  const Voxels shell = voxels_of(joined(box_facets(outer), box_facets(cavity)));
  EXPECT_EQ(wrong_voxels(shell, inside_of(outer)), 0);
  EXPECT_EQ(shell.pockets(), 1);
  EXPECT_EQ(shell.pocket_cells(), 6 * 6 * 7);

  const Box3 other{{9.1, 6.1, 5.1}, {23.1, 15.1, 21.1}};
  const Voxels both = voxels_of(joined(box_facets(outer), box_facets(other)));
  EXPECT_EQ(
      wrong_voxels(both, [&](const Vec3& p) { return outer.contains(p) || other.contains(p); }), 0);
  EXPECT_EQ(both.pockets(), 0);
}

TEST(Voxels, ASlantingGapStaysOpen) {
  const Box3 low{{-6, -6, -3}, {6, 6, -0.9}}, high{{-6, -6, 0.9}, {6, 6, 3}};
  const Vec3 axis = Vec3{1, 1, 0} / std::sqrt(2.0);
  const auto turned = [&](const Solid& solid) { return solid.placed(ball_center, axis, 0.9); };
  const Voxels plates(turned(solid_of(joined(box_facets(low), box_facets(high)))), voxel_grid,
                      no_walls, false, 1);
  const Solid whole = turned(Solid::box({12, 12, 6})), gap = turned(Solid::box({13, 13, 1.8}));
  EXPECT_EQ(wrong_voxels(plates,
                         [&](const Vec3& p) {
                           return whole.signed_distance(p, 0) < 0 && gap.signed_distance(p, 0) > 0;
                         }),
            0);
}

TEST(Voxels, APointHasTheStateOfACentreInSight) {
  const Box3 box{{4.3, 5.7, 6.2}, {12.6, 11.4, 10.9}}, plate{{15.1, 3, 3}, {15.3, 15, 15}};
  const Voxels voxels = voxels_of(joined(box_facets(box), box_facets(plate)));
  for (int i = 0; i < 2000; ++i) {
    const Vec3 point =
        box.center() + Vec3{5 * random_at({i, 0}), 4 * random_at({i, 1}), 3 * random_at({i, 2})};
    EXPECT_EQ(voxels.is_solid(point), box.contains(point));
  }
  EXPECT_TRUE(voxels.is_solid({15.2, 8, 8}));
  EXPECT_FALSE(voxels.is_solid({15.05, 8, 8}));
  EXPECT_FALSE(voxels.is_solid({-3, 1e12, 8}));
}

TEST(Voxels, PublishedMeshesKeepTheirVolumes) {
  for (const auto& [name, volume] : {std::pair("meshes/aorta_mm.stl", 30260.2),
                                     {"meshes/ahmed_25.stl", 0.110764},
                                     {"geometry/moon_ascii.stl", 0.8887},
                                     {"geometry/halfdonut_binary.stl", 2.3431}}) {
    const auto file = test_data(name);
    if (!file) GTEST_SKIP() << "WAKELINE_TEST_DATA has no " << name;
    const Solid solid = Solid::of(std::make_shared<Mesh>(parse_mesh(contents(*file), name)), 1);
    const Grid3 grid{{80, 80, 80}, solid.length() / 64};
    const Voxels voxels(solid.placed(grid.bounds().center(), {0.6, 0, 0.8}, 0.5), grid, no_walls,
                        false, 2);
    int cells = 0;
    Block{{}, grid.cells}.for_each([&](const Cell3& at) {
      cells += voxels.is_solid({at[0] + 0.5, at[1] + 0.5, at[2] + 0.5});
    });
    EXPECT_NEAR(cells * std::pow(grid.spacing, 3) / volume, 1, 0.01) << name;
    EXPECT_EQ(voxels.pockets(), 0) << name;
  }
}

}  // namespace
}  // namespace wakeline::lattice
