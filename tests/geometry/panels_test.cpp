#include "wakeline/geometry/panels.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace wakeline {
namespace {

/// Of the panels that face away from the origin. The last is by Gauss's theorem.
struct PanelSums {
  Vec3 opening;
  double area = 0, moment = 0;
};

PanelSums outer_sums(const Panelling& panelling) {
  PanelSums sums;
  for (const Panel& panel : panelling.panels) {
    if (dot(panel.at, panel.area) < 0) continue;
    sums.opening += panel.area;
    sums.area += norm(panel.area);
    sums.moment += dot(panel.at, panel.area);
  }
  return sums;
}

TEST(Panels, GoDownstreamOverTheTopOfAnOutlineAndKeepItsCorners) {
  const Shape plate = Shape::rectangle({10, 3});
  const Panelling panelling = panels_along(plate, false, 1, {1, 0.1});
  const PanelSums sums = outer_sums(panelling);
  EXPECT_NEAR(sums.area, 26, 1e-12);
  EXPECT_NEAR(sums.moment, 2 * 30, 1e-12);
  EXPECT_LT(norm(sums.opening), 1e-12);
  EXPECT_EQ(panelling.panels[0].at, (Vec3{-5, -1, 0}));
  EXPECT_EQ(panelling.panels[3].area, (Vec3{0, 1, 0}));
  EXPECT_EQ(outer_sums(panels_along(plate, true, 1, {1, 0})).area, 0);
}

TEST(Panels, FaceIntoAHoleAndAreShorterOnATightBend) {
  const Shape tube =
      Shape::polygon({Shape::circle(40).outline()[0], Shape::circle(4).outline()[0]});
  const Panelling panelling = panels_along(tube, false, 1, {1, 0});
  ASSERT_EQ(panelling.ring_ends, (std::vector<std::uint32_t>{126, 156}));
  for (const Panel& panel : panelling.panels) {
    EXPECT_EQ(dot(panel.at, panel.area) > 0, norm(panel.at) > 10);
    EXPECT_GT(tube.signed_distance(in_plane(panel.lookout)), 0);
  }
}

TEST(Panels, CoverASolidWhateverTheSizeOfItsFacets) {
  const Box3 everywhere = Box3{}.grown(100);
  const Solid box = Solid::box({12, 7, 5}).placed({}, Vec3{1, 2, 2} / 3, 0.6);
  const Solid ball = Solid::ellipsoid({12, 12, 12});
  for (const auto& [solid, area, volume] :
       {std::tuple{box, 358.0, 420.0}, {ball, 144 * std::numbers::pi, 288 * std::numbers::pi}}) {
    const Panelling panelling = panels_over(solid, everywhere, 1);
    const PanelSums sums = outer_sums(panelling);
    EXPECT_NEAR(sums.area / area, 1, 3e-3);  // a flat panel lacks (size / radius)² / 12
    EXPECT_NEAR(sums.moment / (3 * volume), 1, 5e-3);
    EXPECT_LT(norm(sums.opening), 1e-9);
    EXPECT_LT(panelling.panels.size(), 4 * area);

    double enclosed = 0;
    for (const auto& [a, b, c] : panelling.triangles) {
      const Panel& first = panelling.panels[a];
      if (dot(first.at, first.area) < 0) continue;
      enclosed += dot(first.corner, cross3(panelling.panels[b].corner, panelling.panels[c].corner));
    }
    EXPECT_NEAR(enclosed / 6 / volume, 1, 0.02);
  }
}

}  // namespace
}  // namespace wakeline
