#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "support/verdict.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/overlay.hpp"
#include "wakeline/geometry/polygon_check.hpp"
#include "wakeline/geometry/shape.hpp"

namespace wakeline {
namespace {

using testing::HasSubstr;

/// On so coarse a grid, edges often touch, overlap and cross at vertices.
Ring any_coarse_ring(int most_points) {
  const auto pick = [](int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
  };
  Ring ring(static_cast<std::size_t>(pick(3, most_points + 1)));
  for (Vec2& point : ring) point = {1.0 * pick(0, 5), 1.0 * pick(0, 5)};
  return ring;
}

struct Fill {
  std::vector<Ring> rings;
  FillRule rule = FillRule::nonzero;
};

std::vector<Ring> merged_outline(const Fill& a, const Fill& b) {
  Overlay overlay;
  return overlay.outline(
      overlay.united({overlay.fill(a.rings, a.rule), overlay.fill(b.rings, b.rule)}));
}

bool is_filled(const Fill& fill, Vec2 p) {
  double turned = 0;
  for (const Ring& ring : fill.rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 a = ring[i] - p;
      const Vec2 b = ring[(i + 1) % ring.size()] - p;
      turned += std::atan2(cross(a, b), dot(a, b));
    }
  }
  const long winding = std::lround(turned / radians(360));
  return (fill.rule == FillRule::nonzero ? winding : winding % 2) != 0;
}

TEST(MergedOutline, EnclosesWhatAnyFillCovers) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Fill> fills{{{any_coarse_ring(7), any_coarse_ring(4)}, FillRule::nonzero},
                                  {{any_coarse_ring(7)}, FillRule::even_odd}};
    const std::vector<Ring> rings = merged_outline(fills[0], fills[1]);
    RC_PRE(!rings.empty());
    const Shape shape = Shape::polygon(rings);
    for (int i = 1; i <= 100; ++i) {
      const Vec2 p{std::fmod(i * std::sqrt(2.0), 4), std::fmod(i * std::sqrt(7.0), 4)};
      RC_ASSERT((shape.signed_distance(p) < 0) ==
                (is_filled(fills[0], p) || is_filled(fills[1], p)));
    }
    double area = 0;
    for (const Ring& ring : rings) area += signed_area(ring);
    RC_ASSERT(std::abs(shape.area() - area) < 1e-9);
  }));
}

TEST(MergedOutline, IgnoresASpikeThroughTheMiddle) {
  const Fill square{{Ring{{0, 0}, {4, 0}, {4, 4}, {2, 4}, {2, 1}, {2, 4}, {0, 4}}}};
  EXPECT_EQ(Shape::polygon(merged_outline(square, {})).area(), 16);
}

TEST(MergedOutline, FusesPartsThatAbutToRounding) {
  const Fill left{{Ring{{0, 0}, {0.3, 0}, {0.6, 1}, {0, 1}}}};
  const Fill right{{Ring{{0.1 + 0.2, 0}, {1, 0}, {1, 1}, {0.6, 1}, {0.4, 1.0 / 3}}}};
  const Shape square = Shape::polygon(merged_outline(left, right));
  EXPECT_NEAR(square.signed_distance({0.5, 0.5}), -0.5, 1e-10);
  EXPECT_NEAR(square.area(), 1, 1e-10);
}

std::string verdict(const Ring& ring) {
  return test::verdict_on([&] { check_polygon(ring, {"case.toml", 7}); });
}

bool lies_on(Vec2 p, Vec2 a, Vec2 b) { return cross(b - a, p - a) == 0 && dot(p - a, p - b) <= 0; }

bool is_simple(const Ring& ring) {
  const std::size_t count = ring.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 a = ring[i];
    const Vec2 b = ring[(i + 1) % count];
    for (std::size_t j = 2; j < count; ++j) {
      const Vec2 c = ring[(i + j) % count];
      const Vec2 d = ring[(i + j + 1) % count];
      if (lies_on(c, a, b) || (cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
                               cross(d - c, a - c) * cross(d - c, b - c) < 0)) {
        return false;
      }
    }
  }
  return count >= 3;
}

TEST(CheckPolygon, AgreesWithComparingEveryPairOfEdges) {
  EXPECT_TRUE(rc::check([] {
    for (int trial = 0; trial < 20; ++trial) {
      const Ring ring = any_coarse_ring(7);
      RC_ASSERT((verdict(ring) == "accepted") == is_simple(without_repeats(ring)));
    }
  }));
}

TEST(CheckPolygon, SaysWhatIsWrong) {
  EXPECT_THAT(verdict({{0, 0}, {1, 0}, {1, 0}, {0, 0}}),
              HasSubstr("case.toml:7: error: a polygon needs 3 distinct points, but this has 2"));
  EXPECT_THAT(verdict({{0, 0}, {0.1, 0.3}, {0.3, 0.9}}), HasSubstr("no area"));
  EXPECT_THAT(verdict({{0, 0}, {1, 0}, {0, NAN}}), HasSubstr("not numbers"));
  EXPECT_THAT(verdict({{0, 0}, {1, 1}, {1, 0}, {0, 1}}),
              HasSubstr("case.toml:7: error: the outline crosses or touches itself at [0.5, 0.5]"));
}

TEST(CheckPolygon, TakesTheMostVerticesUnlessAllEdgesOverlapInBothAxes) {
  const auto comb = [](Vec2 tooth) {
    Ring ring{{0, -1}, {-1, 0}};
    while (ring.size() < max_vertices) {
      const Vec2 root{static_cast<double>(ring.size()), 0};
      ring.push_back(ring.size() % 2 == 0 ? root + tooth : root);
    }
    return ring;
  };
  Ring upright = comb({0, 9});
  EXPECT_EQ(verdict(upright), "accepted");
  upright.push_back({1e6, -1});
  EXPECT_THAT(verdict(upright), HasSubstr("more than 100000 vertices"));
  EXPECT_THAT(verdict(comb({1e6, 1e6})),
              HasSubstr("case.toml:7: error: the outline is too intricate"));
}

}  // namespace
}  // namespace wakeline
