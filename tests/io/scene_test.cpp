#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "wakeline/io/raster.hpp"
#include "wakeline/io/scene_meshes.hpp"
#include "wakeline/io/scene_picture.hpp"
#include "wakeline/io/streaklines.hpp"
#include "wakeline/io/vortices.hpp"

namespace wakeline::test {
namespace {

using VelocityField = std::function<Vec3(const Vec3&)>;

/// A box of 4 x 2 x 2 m, with cells of half the size from x = 1 to 2.5.
const std::vector<Grid3> two_levels{
    {.cells = {48, 24, 24}, .spacing = 1.0 / 12, .origin = {0, -1, -1}},
    {.cells = {36, 36, 36}, .spacing = 1.0 / 24, .origin = {1, -0.75, -0.75}}};

/// As the lattice gives it, with no flow under the finer patch. `reads` counts the points.
NestedVelocity nested(const VelocityField& field, std::ptrdiff_t samples = 200'000,
                      std::ptrdiff_t* reads = nullptr) {
  return {two_levels, two_levels[0].bounds(), samples, [&](int patch, const Window3& window) {
            std::vector<Vec3> values;
            window.indices().for_each([&](const Cell3& index) {
              const Vec3 at = two_levels[patch].center(window.cell(index));
              const bool is_covered = patch == 0 && two_levels[1].bounds().contains(at);
              values.push_back(is_covered ? Vec3{NAN, NAN, NAN} : field(at));
            });
            if (reads != nullptr) *reads += window.size();
            return values;
          }};
}

Scene vortices_of(const VelocityField& field, const SceneOptions& options, int threads = 1) {
  Scene scene{.domain = two_levels[0].bounds(), .framed = two_levels[0].bounds()};
  add_vortices(scene, nested(field, options.samples), options, {1}, threads);
  return scene;
}

constexpr double core = 0.5;

/// Along x, in a stream of 1 m/s. It turns at exp(-r²/core²) rad/s.
Vec3 vortex_tube(const Vec3& at) {
  const double rate = std::exp(-(squared(at.y()) + squared(at.z())) / squared(core));
  return {1, -rate * at.z(), rate * at.y()};
}

TEST(Vortices, ATubeHasTheRadiusOfItsLevelAcrossAnInterface) {
  // Q = (1 - 2 s) exp(-2 s), with s = r²/core².
  const double s = 0.2, radius = core * std::sqrt(s), level = (1 - 2 * s) * std::exp(-2 * s);
  const SceneMesh tube =
      vortices_of(vortex_tube, {.samples = 200'000, .vortex_level = level}).meshes.at(0);
  int checked = 0;
  for (std::size_t n = 0; n < tube.points.size(); ++n) {
    const Vec3 at = as_vec(tube.points[n]), arm{0, at.y(), at.z()};
    if (at.x() < 0.3 || at.x() > 3.7) continue;
    ASSERT_NEAR(norm(arm), radius, 0.1 * radius) << at.x();
    ASSERT_GT(dot(as_vec(tube.normals[n]), arm) / norm(arm), 0.99) << at.x();
    ASSERT_NEAR(tube.values[n], norm(vortex_tube(at)), 0.002);
    ++checked;
  }
  EXPECT_GT(checked, 1000);

  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  double volume = 0;
  for (const auto& corners : tube.triangles) {
    for (const int n : {0, 1, 2}) ++edges[{corners[n], corners[(n + 1) % 3]}];
    const auto corner = [&](int n) { return as_vec(tube.points[corners[n]]); };
    volume += dot(corner(0), cross3(corner(1), corner(2))) / 6;
  }
  for (const auto& [edge, count] : edges)
    ASSERT_EQ(edges.at({edge.second, edge.first}), count) << "it is closed";
  EXPECT_NEAR(volume / (4 * std::numbers::pi * squared(radius)), 1, 0.2) << "and faces outward";
}

TEST(Vortices, ShearBesideASolidAndAcrossLevelsHasNone) {
  const auto sheared = [](const Vec3& at) {
    return norm(at - Vec3{1.7, 0, 0}) < 0.4 ? Vec3{NAN, NAN, NAN}
                                            : Vec3{3 * std::tanh(4 * at.z() + at.y()), 0, 0};
  };
  EXPECT_THAT(vortices_of(sheared, {.samples = 200'000}).meshes.at(0).triangles,
              testing::IsEmpty());
}

TEST(Vortices, TheBudgetBoundsTheReadsAndTheTriangles) {
  const auto eddies = [](const Vec3& at) {
    return Vec3{std::sin(9 * at.y()) * std::cos(5 * at.z()), std::sin(9 * at.x()), 0};
  };
  for (const std::ptrdiff_t samples : {500, 20'000}) {
    std::ptrdiff_t reads = 0;
    nested(eddies, samples, &reads);
    EXPECT_THAT(reads, testing::AllOf(testing::Le(samples), testing::Gt(samples / 8)));
    const Scene scene = vortices_of(eddies, {.samples = samples, .vortex_level = 1e-9});
    EXPECT_LE(std::ssize(scene.meshes.at(0).triangles), samples);
  }
  const Scene fitted = vortices_of(eddies, {.samples = 200'000});
  EXPECT_GT(fitted.vortex_level, 1) << "a crowded flow shows its strongest";
  EXPECT_THAT(fitted.meshes.at(0).triangles, testing::Not(testing::IsEmpty()));
  EXPECT_EQ(vortices_of(eddies, {.samples = 200'000, .vortex_factor = 2}).vortex_level,
            2 * fitted.vortex_level);
}

TEST(Raster, TrianglesThatShareEdgesLeaveNoGap) {
  const auto on_rim = [](int n) {
    return RasterPoint::at(20.3 + 90 * std::cos(n * radians(24)),
                           19.5 - 90 * std::sin(n * radians(24)), 1);
  };
  std::vector<int> covers(40 * 40);
  for (int n = 0; n < 15; ++n) {
    rasterise(RasterPoint::at(20.5, 19.5, 1), on_rim(n), on_rim((n + 1) % 15), 40, {0, 39},
              [&](int x, int y, float /*nearness*/) { ++covers[y * 40 + x]; });
  }
  EXPECT_EQ(std::ranges::count(covers, 0), 0);
  EXPECT_GT(std::ranges::count(covers, 1), 1550);
}

/// A ball whose Cp is 1 on top and -1 below, seen from outside or, if it is hollow, from inside.
SceneMesh ball(bool is_hollow) {
  SceneMesh mesh;
  add_sheet(mesh, 24, 48, true, [&](int i, int j) {
    const double polar = radians(0.1 + 7.49 * i), around = radians(is_hollow ? -7.5 * j : 7.5 * j);
    return Vec3{std::sin(polar) * std::cos(around), std::sin(polar) * std::sin(around),
                std::cos(polar)};
  });
  for (const SceneMesh::Point& point : mesh.points) mesh.values.push_back(point[2] > 0 ? 1 : -1);
  return mesh;
}

TEST(ScenePicture, ShowsCpTheRightWayUpOnABodyAndInsideADuct) {
  for (const bool is_hollow : {false, true}) {
    const Scene scene{{ball(is_hollow)}, Box3{}.grown(9), {}, Box3{}.grown(3)};
    const Image image =
        draw_scene(scene, {.toward_camera = Vec3{0, -1, 0}, .page = {Cell2{320, 240}}}, 1);
    ASSERT_EQ(image.width, 320);
    ASSERT_EQ(image.height(), 240);
    const auto redness = [&](int y) {
      const Color color = image.pixels[y * 320 + 160];
      return int(color >> 16) - int(color & 0xff);
    };
    EXPECT_GT(redness(80), 20) << is_hollow;
    EXPECT_LT(redness(160), -20) << is_hollow;
  }
}

TEST(ScenePicture, HasTheSameBitsOnAnyThreads) {
  const auto drawn = [](int threads) {
    return draw_scene(vortices_of(vortex_tube, {.samples = 100'000}, threads),
                      {.page = {Cell2{320, 200}}}, threads);
  };
  EXPECT_EQ(drawn(1).pixels, drawn(3).pixels);
}

TEST(Streaklines, FollowAHelixFromTheirSourceUntilTheyLeave) {
  const NestedVelocity flow = nested([](const Vec3& at) { return Vec3{1, -at.z(), at.y()}; });
  const std::array sources{Vec3{0.5, 0.5, 0}};
  Streaklines lines;
  for (int move = 1; move <= 20; ++move)
    lines.advance(flow, sources, {0.01, 100, 0.05}, 0.25 * move, 1);
  const std::vector<Vec3> particles = lines.positions(5);
  EXPECT_NEAR(double(particles.size()), 350, 5);
  for (const Vec3& at : particles) {
    const double age = at.x() - 0.5;
    EXPECT_LT(norm(at - Vec3{at.x(), 0.5 * std::cos(age), 0.5 * std::sin(age)}), 0.01) << age;
  }
}

}  // namespace
}  // namespace wakeline::test
