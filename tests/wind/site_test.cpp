#include "wakeline/wind/case/site/site.hpp"

#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/wind/case/turbines/survey.hpp"
#include "wind/wind_cases.hpp"

namespace wakeline::test {
namespace {

TEST(Raster, AHoleTakesTheNearestValue) {
  const double hole = std::nan("");
  cases::Raster map{.coordinates = {{{0, 1, 2, 3}, {0, 5}}},
                    .values = {1, hole, hole, 2, hole, hole, hole, 3}};
  EXPECT_TRUE(std::isnan(map.at({0.5, 0})));
  map.fill_holes();
  EXPECT_THAT(map.values, testing::ElementsAre(1, 1, 2, 2, 3, 3, 3, 3));
}

/// A site with no domain, on 400 m × 300 m of ground with a hole in the north-east corner.
class Survey : public testing::Test {
 protected:
  std::vector<cases::RotorPlace> rotors_at(const std::string& rows) {
    folder.write("ground.asc",
                 "ncols 4\nnrows 3\nxllcorner 1000\nyllcorner 2000\ncellsize 100\n"
                 "10 20 30 -9999\n10 20 30 40\n10 20 30 40\n");
    folder.write("layout.csv", "name,east,north\n" + rows);
    root = cases::parse_toml(R"(stream = {}
turbine = {}
terrain.path = "ground.asc"
farm = { layout = "layout.csv", center = [0, 0], wind_from = 90, model = "disk", thrust_coefficient = 0.8, diameter = 40, hub_height = 50 }
)",
                             "case.toml");
    std::vector<InputFile> files;
    cases::InputReader inputs({folder.path()}, files);
    std::vector<std::string> warnings;
    site.emplace(root, inputs, warnings);
    return cases::survey_rotors(root, {folder.path()}, *site);
  }

  TemporaryFolder folder;
  cases::Node root;
  std::optional<cases::Site> site;
};

TEST_F(Survey, RotorsAndGroundAreKnownBeforeTheDomain) {
  const auto rotors = rotors_at("a,1100,2100\nb,1300,2100\n");
  EXPECT_NEAR(rotors.at(0).at.x(), 100, 1e-9);
  EXPECT_EQ(rotors[0].hub_height, 50);
  EXPECT_EQ(rotors[0].diameter, 40);
  EXPECT_NEAR(site->height_at(rotors[0].at).value(), 15, 1e-9);
  EXPECT_FALSE(site->height_at({300, 0}));
  EXPECT_FALSE(site->height_at({-150, -150}));
  const Grid3 beyond{{1, 1, 1}, 100, {}, {900, -900, 0}};
  EXPECT_NEAR(site->ground_under(beyond, {}), 10, 1e-9);
}

TEST_F(Survey, ATurbineMustStandOnTheTerrain) {
  const auto refusal = [&](const char* rows) { return verdict_on([&] { rotors_at(rows); }); };
  EXPECT_THAT(refusal("a,1100,2100\nb,1500,2100\n"),
              says("layout.csv:3", R"("b" stands off the terrain)", "1000 to 1400"));
  EXPECT_THAT(refusal("a,1100,2100\nb,1350,2250\n"), says(R"("b" stands on a hole)"));
  EXPECT_THAT(refusal("a,0,0\nb,200,0\n"), says("the layout is off the terrain", "farm.crs"));
}

const Settings over_rough_ground =
    between_slip_planes + Settings{"boundary.z_min={type=wall, roughness=0.3}"};

TEST(Roughness, AUniformMapIsTheWallsNumber) {
  const TemporaryFolder folder;
  const std::string map =
      folder.write("z0.csv", "x,y,z0\n0,0,0.05\n400,0,0.05\n0,400,0.05\n400,400,0.05\n");
  for (const Settings& flow : {over_rough_ground + gusty, nested_weather}) {
    WindRun number(flow + Settings{"boundary.z_min.roughness=0.05"});
    number.advance(3);
    for (const std::string& key : {"roughness_path=" + map, std::string("roughness=0.05")}) {
      WindRun mapped(flow + Settings{"boundary.z_min.roughness=0.2", "terrain." + key});
      EXPECT_LT(difference(number, mapped.advance(3)), 1e-11) << key;
    }
  }
}

TEST(Roughness, EachColumnsStressFollowsItsOwnLogLaw) {
  WindRun run(over_rough_ground + Settings{"terrain.roughness=y < 50 ? 0.001 : 0.5",
                                           "initial.velocity=[8, 0, 0]", "time.step=1e-4"});
  const std::vector<double> speeds = run.advance(1).values(wind::Field(0));
  const auto loss = [&](int j) { return 8 - speeds[run.mesh().cells().place({3, j, 0})]; };
  // The wall's level is the lowest here, with its centres 5 m up.
  for (const auto& [j, length] : {std::pair{0, 0.001}, {4, 0.001}, {5, 0.5}, {9, 0.5}})
    EXPECT_NEAR(loss(j) / (1e-4 / 10 * squared(0.41 * 8 / std::log(5 / length))), 1, 1e-3) << j;
}

TEST(Roughness, ColumnsAverageItsLogarithmOnEveryLevel) {
  const Case site =
      wind_box(over_rough_ground + nests + Settings{"terrain.roughness=x < 115 ? 0.01 : 0.25"});
  const wind::Model& model = site.as<WindCase>().model;
  const auto under = [&](int patch, double east) {
    const Cell3 cell = model.mesh_of(patch).cell_at({east, 120, 1});
    return model.mesh_of(patch).roughness_under(cell[0], cell[1]);
  };
  EXPECT_FALSE(model.mesh.has_terrain());
  EXPECT_NEAR(under(0, 112), 0.05, 1e-12);
  EXPECT_NEAR(under(model.patch_at({112, 120, 1}), 112), 0.01, 1e-12);
  EXPECT_NEAR(under(model.patch_at({117, 120, 1}), 117), 0.25, 1e-12);
}

TEST(Roughness, WhatCannotBeARoughnessIsRefused) {
  const auto refusal = [](const Settings& sides, const char* setting) {
    return verdict_on([&] { wind_box(sides + Settings{setting}); });
  };
  EXPECT_THAT(refusal(between_slip_planes, "terrain.roughness=0.1"), says("needs a wall"));
  EXPECT_THAT(refusal(over_rough_ground, "terrain.roughness=1 - x/100"), says("keep it above 0"));
  EXPECT_THAT(refusal(over_rough_ground, "terrain.roughness=x > 100 ? 40 : 0.1"),
              says("within the roughness of 40 m at x = 105 m"));
  EXPECT_THAT(refusal(over_rough_ground, "terrain={}"), says("terrain needs height"));
}

}  // namespace
}  // namespace wakeline::test
