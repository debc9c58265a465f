#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/wind/turbine/power_curve.hpp"
#include "wind/wind_cases.hpp"

namespace wakeline::test {
namespace {

using testing::ElementsAre;

/// One turbine of 80 m, in each format. Its power is 100, 700 and 2000 kW at 4, 8 and 14 m/s.
const std::string as_table = "ws,ct,power (kW)\n4,0.8,100\n8,0.7,700\n14,0.3,2000\n25,0.1,2000\n";
const std::string as_windio = R"(hub_height: 70
rotor_diameter: 80
performance:
  generator_efficiency: 0.9
  power_curve: {power_values: [1.0e5, 7.0e5, 2.0e6, 2.0e6], power_wind_speeds: [4, 8, 14, 25]}
  Ct_curve: {Ct_values: [0.8, 0.75, 0.7, 0.3, 0.1], Ct_wind_speeds: [4, 6, 8, 14, 25]}
)";
const std::string as_floris = R"(hub_height: 70
rotor_diameter: 80
power_thrust_table:
  wind_speed: [4, 8, 14, 25]
  power: [100, 700, 2000, 2000]
  thrust_coefficient: [0.8, 0.7, 0.3, 0.1]
)";

std::string wtg_table(double density, double share = 1, double cut_out = 25) {
  std::string points;
  for (const auto& [speed, thrust, power] :
       {std::array{4.0, 0.8, 1e5}, {8, 0.7, 7e5}, {14, 0.3, 2e6}, {25, 0.1, 2e6}}) {
    points += fmt::format("<DataPoint WindSpeed='{}' PowerOutput='{}' ThrustCoEfficient='{}'/>\n",
                          speed, share * power, thrust);
  }
  return fmt::format(
      "<PerformanceTable AirDensity='{}' StationaryThrustCoEfficient='0.05'><StartStopStrategy "
      "LowSpeedCutIn='4' HighSpeedCutOut='{}'/><DataTable>\n{}</DataTable></PerformanceTable>",
      density, cut_out, points);
}

std::string wtg_of(const std::string& tables) {
  return "<WindTurbineGenerator RotorDiameter='80'><SuggestedHeights><Height>70</Height>"
         "</SuggestedHeights>" +
         tables + "</WindTurbineGenerator>";
}

std::string with_replaced(std::string text, const std::string& old, const std::string& by) {
  return text.replace(text.find(old), old.size(), by);
}

class TurbineFiles : public testing::Test {
 protected:
  std::string file(const std::string& name, const std::string& text) const {
    return folder_.write(name, text);
  }
  std::vector<turbine::Turbine> turbines(const Settings& settings) {
    const Case site = wind_box(
        between_slip_planes +
        Settings{"domain.size=[1200, 900, 300]", "domain.spacing=20", "fluid.density=1.225"} +
        settings);
    warnings = site.warnings;
    return site.as<WindCase>().model.turbines;
  }
  turbine::Turbine from(const std::string& name, const std::string& text,
                        const Settings& more = {}) {
    return turbines(Settings{"turbine.t={model=disk, hub=[300, 300]}",
                             "turbine.t.path=" + file(name, text)} +
                    more)
        .at(0);
  }
  std::string refusal_of(const std::string& name, const std::string& text) {
    return verdict_on([&] { from(name, text); });
  }
  Settings farm(const std::string& name, const std::string& layout) const {
    return {"farm.model=disk", "farm.layout=" + file(name, layout)};
  }
  static const turbine::PrescribedDisk& disk_of(const turbine::Turbine& one) {
    return std::get<turbine::PrescribedDisk>(one.model);
  }
  static turbine::PowerCurve::Point at(const turbine::Turbine& one, double speed) {
    const turbine::PowerCurve curve(disk_of(one), one.density);
    return curve.at(speed, curve.runs(false, speed));
  }
  static std::array<double, 2> size_of(const turbine::Turbine& one) {
    return {one.diameter, one.hub.z()};
  }

  std::vector<std::string> warnings;

 private:
  TemporaryFolder folder_;
};

TEST_F(TurbineFiles, EveryFormatGivesTheSameTurbine) {
  const auto table =
      from("t.csv", as_table, {"turbine.t.diameter=80", "turbine.t.hub=[300, 300, 70]"});
  std::string coefficients;  // before a generator of 0.9
  for (const auto& [speed, power] : {std::pair{4, 1e5}, {8, 7e5}, {14, 2e6}, {25, 2e6}})
    coefficients +=
        fmt::format("{}, ", power / 0.9 / (1.225 / 2 * table.area() * std::pow(speed, 3)));
  const std::string floris_3 =
      with_replaced(with_replaced(as_floris, "thrust_coefficient", "thrust"),
                    "100, 700, 2000, 2000", coefficients) +
      "generator_efficiency: 0.9\n";
  const std::string windio_cp =
      with_replaced(as_windio, "power_curve: {power_values: [1.0e5, 7.0e5, 2.0e6, 2.0e6], power_",
                    "Cp_curve: {Cp_values: [" + coefficients + "], Cp_");
  for (const auto& [name, text] : {std::pair{"windio.yaml", as_windio},
                                   {"cp.yaml", windio_cp},
                                   {"floris.YML", as_floris},
                                   {"floris3.yaml", floris_3},
                                   {"wasp.WTG", wtg_of(wtg_table(1.225))}}) {
    const turbine::Turbine other = from(name, text);
    EXPECT_THAT(size_of(other), ElementsAre(80, 70)) << name;
    for (const double speed : {4.0, 5.5, 8.0, 13.0, 25.0}) {
      EXPECT_NEAR(at(other, speed).power, at(table, speed).power, 1e-3) << name << speed;
      EXPECT_NEAR(at(other, speed).thrust_coefficient, at(table, speed).thrust_coefficient, 1e-12);
    }
    for (const double stopped : {3.0, 27.0}) EXPECT_EQ(at(other, stopped).power, 0) << name;
  }
}

TEST_F(TurbineFiles, TheCaseComesBeforeTheFile) {
  EXPECT_EQ(disk_of(from("t.yaml", as_windio)).generator_efficiency, 0.9);
  const turbine::Turbine own =
      from("t.yaml", as_windio,
           {"turbine.t.diameter=90", "turbine.t.hub=[300, 300, 100]", "turbine.t.table_density=1.1",
            "turbine.t.generator_efficiency=0.95"});
  EXPECT_THAT(size_of(own), ElementsAre(90, 100));
  EXPECT_EQ(disk_of(own).table_density, 1.1);
  EXPECT_EQ(disk_of(own).generator_efficiency, 0.95);
  EXPECT_THAT(warnings, testing::Contains(says("a rotor of 90 m", "one of 80 m")));
  EXPECT_THAT(refusal_of("t.csv", as_table), says("hub has no height"));
  EXPECT_THAT(verdict_on([&] { from("t.csv", as_table, {"turbine.t.hub=[300, 300, 70]"}); }),
              says("needs diameter"));
}

TEST_F(TurbineFiles, AWaspTableIsChosenByDensityAndStandsStillBeyondCutOut) {
  const std::string text = wtg_of(wtg_table(1.225) + wtg_table(1.0, 0.8, 20));
  EXPECT_NEAR(at(from("t.wtg", text), 8).power, 7e5, 1e-6);
  const turbine::Turbine high = from("t.wtg", text, {"fluid.density=1.0"});
  EXPECT_NEAR(at(high, 8).power, 5.6e5, 1e-6);
  for (const double stopped : {2.0, 22.0, 40.0}) {
    EXPECT_EQ(at(high, stopped).power, 0);
    EXPECT_NEAR(at(high, stopped).thrust_coefficient, 0.05, 1e-12);
  }
}

TEST_F(TurbineFiles, WhatAFileLacksIsNamed) {
  EXPECT_THAT(refusal_of("t.yaml", with_replaced(as_windio, "Ct_curve", "other")),
              says("t.yaml:4:", "no thrust curve"));
  EXPECT_THAT(refusal_of("t.yaml", with_replaced(as_floris, "thrust_coefficient", "other")),
              says("no thrust curve"));
  EXPECT_THAT(
      refusal_of("t.wtg", with_replaced(wtg_of(wtg_table(1.2)), "ThrustCoEfficient='0.7'", "")),
      says("t.wtg:3:", "has no thrust"));
  EXPECT_THAT(refusal_of("t.yaml", with_replaced(as_floris, "100, 700", "100, 7OO")),
              says("t.yaml:5:16", "7OO"));
  EXPECT_THAT(refusal_of("t.yaml", with_replaced(as_floris, "100, 700", "100")),
              says("power has 3 values", "wind_speed has 4"));
  EXPECT_THAT(refusal_of("t.yaml", with_replaced(as_floris, "4, 8", "8, 4")), says("sort"));
  EXPECT_THAT(refusal_of("t.yaml", with_replaced(as_floris, "700", "700e3")), says("FLORIS kW"));
  EXPECT_THAT(refusal_of("t.yaml", as_floris + "hub_height: 90\n"), says("t.yaml:7:", "twice"));
  EXPECT_THAT(refusal_of("t.yaml", as_floris + "multi_dimensional_cp_ct: True\n"),
              says("multi-dimensional"));
}

TEST_F(TurbineFiles, TheNameSaysWhatAFileIs) {
  EXPECT_THAT(refusal_of("t.XLSX", as_table), says("a spreadsheet, which is not read"));
  EXPECT_THAT(refusal_of("t.wtg", as_table), says("not the XML"));
  EXPECT_THAT(refusal_of("t.yaml", as_table), says("no YAML mapping"));
  EXPECT_THAT(refusal_of("t.csv", as_floris), says("wind_speed and thrust_coefficient"));
}

TEST_F(TurbineFiles, YamlCannotGrowWithoutBound) {
  std::string laughs = "a0: &a0 [1, 1, 1, 1]\n";
  for (int n = 1; n < 20; ++n)
    laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", n, n - 1);
  for (const std::string& text :
       {laughs, std::string(5000, '['), std::string("performance: !include t.yaml\n")})
    EXPECT_THAT(refusal_of("t.yaml", text), says("passes the limit"));
  EXPECT_THAT(refusal_of("t.yaml", "a: &a [*a]\n"), says("alias"));
  EXPECT_THAT(refusal_of("t.yaml", "performance: !include curves.nc\n"),
              says("NetCDF", "not read as an !include"));
}

TEST_F(TurbineFiles, AnIncludeStaysInsideTheStudiosFolder) {
  const std::filesystem::path inner = file("inner/t.yaml", "turbines: !include ../outer.yaml\n");
  file("outer.yaml", as_windio);
  const std::string text =
      wind_box({}).resolved + "\n[turbine.t]\nmodel = 'disk'\nhub = [9, 9]\npath = 't.yaml'\n";
  EXPECT_THAT(verdict_on([&] {
                parse_case(text, inner.parent_path() / "case.toml", {}, 1e9, inner.parent_path());
              }),
              says("t.yaml:1:", "outside the studio's folder"));
}

TEST_F(TurbineFiles, AYamlFarmBringsItsTurbines) {
  file("small.yaml", as_floris);
  const auto windio = turbines(farm("farm.yaml", R"(site: !include resource.nc
wind_farm:
  layouts:
    - coordinates: {x: [0, 400], y: [0, 100]}
      turbine_types: [1, 0]
      turbine_identifiers: [A, B]
  turbine_types:
    0: &small !include small.yaml
    1: {<<: *small, hub_height: 95}
)"));
  EXPECT_EQ(windio.at(0).name, "A");
  EXPECT_EQ(windio.at(0).hub, (Vec3{400, 400, 95}));
  EXPECT_EQ(windio.at(1).hub, (Vec3{800, 500, 70}));

  const std::string floris = "farm: {layout_x: [0, 400], layout_y: [0, 100], turbine_type: [v80]}";
  EXPECT_THAT(verdict_on([&] { turbines(farm("f.yaml", floris)); }),
              says(R"(of type "v80")", "farm.type"));
  const auto own =
      turbines(farm("f.yaml", floris) + Settings{"farm.path=" + file("t.yaml", as_windio)});
  EXPECT_EQ(own.at(1).hub, windio.at(1).hub);
}

TEST_F(TurbineFiles, AFarmMixesTypes) {
  const std::string layout =
      "name,x,y,type,hub_height\na,0,0,,\nb,0,300,Big 1.0,\n"
      "c,400,0,big-1_0,120\nd,400,300,plain,\n";
  const std::string big = with_replaced(with_replaced(as_floris, "80", "100"), "70", "90");
  const Settings one_kind =
      farm("l.csv", layout) + Settings{"farm.path=" + file("t.csv", as_table), "farm.diameter=80",
                                       "farm.hub_height=65", "farm.yaw=5"};
  EXPECT_EQ(turbines(one_kind).at(1).diameter, 80);

  const Settings mixed =
      one_kind + Settings{"farm.type.big10={yaw=20, path='" + file("big.yaml", big) + "'}",
                          "farm.type.plain={local_thrust_coefficient=1.3, diameter=60}"};
  const auto all = turbines(mixed);
  EXPECT_THAT(size_of(all.at(0)), ElementsAre(80, 65));
  EXPECT_THAT(size_of(all.at(1)), ElementsAre(100, 90));
  EXPECT_THAT(size_of(all.at(2)), ElementsAre(100, 120));
  EXPECT_THAT(size_of(all.at(3)), ElementsAre(60, 65));
  EXPECT_EQ(all[1].yaw, radians(20));
  EXPECT_EQ(all[3].yaw, radians(5));
  EXPECT_TRUE(disk_of(all[3]).is_local && disk_of(all[3]).speeds.empty());

  turbines(one_kind + Settings{"farm.type.plane.diameter=60"});
  EXPECT_THAT(warnings, testing::Contains(says("farm.type.plane is not used")));
  EXPECT_THAT(warnings, testing::Contains(says(R"(type "plain" has no table)")));
  EXPECT_THAT(verdict_on([&] { turbines(mixed + Settings{"farm.type.plain.tower=true"}); }),
              says(R"(is for model = "openfast")"));
  EXPECT_THAT(verdict_on([&] { turbines(mixed + farm("l.csv", "x,y\n0,0\n")); }),
              says("no column gives the turbines' types"));
}

TEST_F(TurbineFiles, ThePublishedNrelTurbineIsTheSameInBothFormats) {
  const auto sites = test_data("sites");
  if (!sites) GTEST_SKIP() << "needs sites/ under WAKELINE_TEST_DATA";
  const auto floris = from("t.yaml", contents(*sites / "floris_nrel_5MW.yaml"));
  const auto table = from("t.csv", contents(*sites / "NREL_Reference_5MW_126.csv"),
                          {"turbine.t.diameter=126", "turbine.t.hub=[300, 300, 90]"});
  EXPECT_EQ(disk_of(floris).generator_efficiency, 0.944);
  for (double speed = 3; speed <= 25; speed += 0.25)
    EXPECT_NEAR(at(floris, speed).power / at(table, speed).power, 1, 1e-3) << speed;
}

}  // namespace
}  // namespace wakeline::test
