#include <fmt/format.h>

#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/text_raster.hpp"
#include "wakeline/wind/case/turbines/curves.hpp"
#include "wakeline/wind/case/turbines/layout.hpp"

namespace wakeline::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pointwise;

class Tables : public testing::Test {
 protected:
  /// Of a grid of 3 × 2 cells of 160 m. `row` takes x, y, z and the row's number.
  std::vector<double> ground(std::string text, const std::string& row, double unit = 1) {
    for (int n = 0; n < 12; ++n) {
      const int x = n % 4 * 160, y = n / 4 * 160;
      text += fmt::format(fmt::runtime("\n" + row), x / unit, y / unit, x / 8 + y / 80, n);
    }
    warnings.clear();
    const Grid3 grid{{3, 2, 1}, 160};
    const cases::Raster map =
        cases::parse_text_raster(text, "z.csv", cases::heights_form(), warnings);
    std::vector<double> rises;
    all_cells(grid).for_each([&](const Cell3& at) {
      rises.push_back(map.at(in_plane(grid.center(at))) - map.at({80, 80}));
    });
    return rises;
  }
  static auto is_the_slope(double scale = 1) {
    std::vector<double> heights{0, 20, 40, 2, 22, 42};
    for (double& height : heights) height *= scale;
    return Pointwise(DoubleNear(1e-9), heights);
  }
  turbine::PrescribedDisk curves(std::string_view text, double diameter = 80) {
    warnings.clear();
    turbine::PrescribedDisk disk{.table_density = 1.225};
    cases::TurbineCurves(text, "c.csv", warnings).give_to(disk, diameter);
    return disk;
  }
  cases::LayoutTable layout(std::string_view text) {
    warnings.clear();
    return cases::parse_layout(text, "l.csv", warnings);
  }
  std::string curves_refusal(std::string_view text) {
    return verdict_on([&] { curves(text); });
  }
  std::string layout_refusal(std::string_view text) {
    return verdict_on([&] { layout(text); });
  }

  std::vector<std::string> warnings;
};

TEST_F(Tables, HeightsAreFoundByTheirHeadings) {
  for (const auto& [header, row] : {std::pair{"x,y,z", "{0},{1},{2}"},
                                    {"N,E,Z", "{1},{0},{2}"},
                                    {",x,y,z", "{3},{0},{1},{2}"},
                                    {"Unnamed: 0,POINT_Y,POINT_X,Elev", "{3},{1},{0},{2}"},
                                    {"fid;Elevation (m a.s.l.);UTM_N;UTM_E", "{3};{2},0;{1};{0}"},
                                    {"# y x z", "{1}, {0}, {2}"},
                                    {"x\ty\tz\n# x and y are local", "{0}  {1}\t{2}"},
                                    {"", "  {0} {1} {2}"},
                                    {"Our hill", "{0},{1},{2}"}}) {
    EXPECT_THAT(ground(header, row), is_the_slope()) << header;
    EXPECT_THAT(warnings, IsEmpty()) << header;
  }
}

TEST_F(Tables, HeightsHonourTheirUnits) {
  for (const char* header :
       {"x (m),y (m),z (ft)", "x,y,z_ft", "x,y,z（ft）", "x,y,Height in feet", "x,y,z\nm,m,ft",
        "x,y,z\n# [m],[m],[ft]", "x,y,Elevation (ft NAVD88)"}) {
    EXPECT_THAT(ground(header, "{0},{1},{2}"), is_the_slope(0.3048)) << header;
    EXPECT_THAT(warnings, IsEmpty()) << header;
  }
  EXPECT_THAT(ground("x [km] y [km] z", "{0} {1} {2}", 1000), is_the_slope());
  EXPECT_THAT(ground("x y z\n(km) (km) (m)", "{0} {1} {2}", 1000), is_the_slope());
  EXPECT_THAT(verdict_on([&] { ground("x,y,z (fathoms)", "{0},{1},{2}"); }),
              says("z.csv:1:", R"(cannot be in "fathoms")", "m, km"));
  EXPECT_THAT(verdict_on([&] { ground("x,y,z (m)\nm,m,ft", "{0},{1},{2}"); }),
              says("z.csv:2:", "its unit once"));
}

TEST_F(Tables, WhatIsAssumedOfHeightsIsSaid) {
  EXPECT_THAT(ground("y,x,Band1 (ft)", "{1},{0},{2}"), is_the_slope(0.3048));
  EXPECT_THAT(warnings, ElementsAre(says("Band1", "taken for z, in ft")));
  EXPECT_THAT(ground("y_local,x_local,z", "{1},{0},{2}"), is_the_slope());
  EXPECT_THAT(warnings, ElementsAre(says("x_local"), says("y_local")));
  EXPECT_THAT(ground("Heights in metres\nx,y,z", "{0},{1},{2}"), is_the_slope());
  for (const char* title : {"Heights in feet", "# lengths: feet", "# x, y, z [feet]"}) {
    EXPECT_THAT(verdict_on([&] { ground(title + std::string("\nx,y,z"), "{0},{1},{2}"); }),
                says(R"(speaks of "feet")"));
  }
  ground("-160,0,n/a", "{0},{1},{2}");
  EXPECT_THAT(warnings, ElementsAre(says("line 1 is taken for a title")));
  ground("x,y,z,roughness", "{0},{1},{2},0.03");
  EXPECT_THAT(warnings, ElementsAre(says(R"(z.csv: the column "roughness" is not read)")));
}

TEST_F(Tables, AMarkForMissingGroundIsAHoleInAnyUnit) {
  EXPECT_THAT(ground("x,y,z (ft)", "{0},{1},-9999"), testing::Each(testing::IsNan()));
}

TEST_F(Tables, CurvesHonourTheUsualNamesAndUnits) {
  for (const char* text : {
           "Wind speed (m/s),Ct,Active power (kW)\n7,0.8,460\n9,0.8,996\n",
           "V [km/h];Thrust coefficient (Ct);Power P [MW]\n25,2;0,8;0,46\n32,4;0,8;0,996\n",
           ",WindSpeed_ms,Ct (%),power/kW\n0,7,80,460\n1,9,80,996\n",
           "\"Wind speed\r\n(m s-1)\",Ct,\"Power\r\nin kW\"\r\n7,0.8,460\r\n9,0.8,996\r\n",
           "```csv\nws,ct,power_kW\n7,0.8,460\n9,0.8,996\n```\n",
           "ws\tct\tpower\nm/s\t-\tkW\n7\t0.8\t460\n9\t0.8\t996\n",
       }) {
    const turbine::PrescribedDisk disk = curves(text);
    EXPECT_THAT(disk.speeds, Pointwise(DoubleNear(1e-12), {7, 9})) << text;
    EXPECT_THAT(disk.thrust_coefficients, Pointwise(DoubleNear(1e-12), {0.8, 0.8})) << text;
    EXPECT_THAT(disk.powers, Pointwise(DoubleNear(1e-6), {460e3, 996e3})) << text;
    EXPECT_THAT(warnings, IsEmpty()) << text;
  }
  EXPECT_NEAR(curves("ws (knots),ct\n10,1\n20,1").speeds[0], 5.144444, 1e-6);
  EXPECT_NEAR(curves("ws_mph,ct\n10,1\n20,1").speeds[0], 4.4704, 1e-12);
  EXPECT_THAT(curves("ws,ct,cp\n5,0.8,0.5\n10,0.8,0.25").powers,
              Pointwise(DoubleNear(1), {192423, 769690}));
}

TEST_F(Tables, ACurveIsRefusedIfItsPowerMayBeUnread) {
  EXPECT_THAT(curves_refusal("ws,ct,Leistung (kW)\n7,0.8,460\n9,0.8,996"),
              says("c.csv:1:", "Leistung", R"(head it "power")"));
  EXPECT_THAT(curves_refusal("ws,ct,power (kWh)\n7,0.8,460\n9,0.8,996"), says("W, kW or MW"));
  EXPECT_THAT(curves_refusal("ws (kW),ct\n7,0.8\n9,0.8"), says(R"(cannot be in "kW")"));
  EXPECT_THAT(curves_refusal("ws,ct\n7,0.8\n7,0.5\n7,0"), says("c.csv:4:", "twice for a step"));
  EXPECT_THAT(curves("ws,ct,Speed (rpm),note\n7,0.8,9,a\n9,0.8,12,b").powers, IsEmpty());
  EXPECT_THAT(warnings, ElementsAre(says("rpm", "note", "are not read")));
}

TEST_F(Tables, AColumnOfPowerIsNeverLeftUnread) {
  for (const std::string heading : {"Power at density 1.225 (kW)", "Power noise mode 1", "kW"}) {
    EXPECT_THAT(curves_refusal("ws,ct,cp," + heading + "\n4,0.8,0.4,67\n9,0.8,0.4,996"),
                says("may be meant as power"));
  }
}

TEST_F(Tables, WordsAfterAUnitAreRefused) {
  EXPECT_THAT(layout_refusal("x,y,yaw (deg) clockwise\n0,0,5"), says("goes on after its unit"));
  EXPECT_THAT(layout_refusal("x,y [m] x1e-3\n0,0"), says("goes on after its unit"));
}

TEST_F(Tables, AHashStartsANameOrDrawsAWarning) {
  EXPECT_THAT(layout("name,east,north\nT1,0,0\n#2,0,150\n# a note\n\"#T3\",160,0").texts,
              ElementsAre("T1", "#2", "#T3"));
  EXPECT_THAT(warnings, ElementsAre(says("line 3 is read as part of a name")));
  for (const char* rows : {"T1,0,0\n#T2,0,150", "1,0,0\n#2,0,150"}) {
    EXPECT_THAT(layout(std::string("name,east,north\n") + rows).lines, ElementsAre(2));
    EXPECT_THAT(warnings, ElementsAre(says("skipped", "line 3")));
  }
  EXPECT_THAT(layout("name,east,north\n#1,0,0\n2,0,150").texts, ElementsAre("2"));
}

TEST_F(Tables, WarningsAreValidTextWhateverTheHeading) {
  layout("x,y,Gel\xE4nde\n0,0,1");
  EXPECT_THAT(warnings, ElementsAre(says(R"("Gel\xe4nde")")));
}

TEST_F(Tables, ALayoutIsRefusedWhereItIsAmbiguous) {
  EXPECT_THAT(layout_refusal("x,y,height\n0,0,90"), says("l.csv:1:", R"(head it "hub_height")"));
  EXPECT_THAT(layout_refusal("x,y,hub height (m asl)\n0,0,590"), says("cannot be in"));
  EXPECT_THAT(layout_refusal("x\ty\n750\t0\n1,500\t0"), says("l.csv:3:", "thousands or decimals"));
  EXPECT_THAT(layout_refusal("x;y\n750;0\n1.500;0"), says("l.csv:3:", "thousands or decimals"));
  EXPECT_THAT(layout("x\ty\n750,5\t0\n1,500\t0").numbers[0], ElementsAre(750.5, 1.5));
  EXPECT_THAT(layout_refusal("id,x,y\na,1,2\nTotal,1,2"), says("l.csv:3:", "sum up"));
  EXPECT_THAT(layout_refusal("name,lat,lon\na,57°30'N,3°6'W"), says("l.csv:2:", "plain number"));
  std::string crowd = "x,y\n";
  for (int n = 0; n <= cases::max_turbines; ++n) crowd += "0,0\n";
  EXPECT_THAT(layout_refusal(crowd), says("l.csv:4098:", "the limit is 4096"));
}

TEST_F(Tables, ALayoutIsInDegreesUnlessItHasMetresToo) {
  const cases::LayoutTable degrees = layout("name,Latitude (WGS84),Long (°E)\na,57.5,-3.1");
  EXPECT_TRUE(degrees.is_in_degrees);
  EXPECT_THAT(degrees.numbers[0], ElementsAre(-3.1));
  EXPECT_THAT(degrees.numbers[1], ElementsAre(57.5));
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_FALSE(layout("lat,lon,east,north\n57.5,-3.1,10,20").is_in_degrees);
}

TEST_F(Tables, ALayoutsTypesAreReadOnlyIfTheyAreAskedFor) {
  const std::string text = "Turbine type,name,x,y\nV80,a,0,0\n,b,0,500";
  EXPECT_THAT(layout(text).labels, IsEmpty());
  EXPECT_THAT(warnings, ElementsAre(says("Turbine type", "not read")));
  const cases::LayoutTable typed = cases::parse_layout(text, "l.csv", warnings, true);
  EXPECT_THAT(typed.texts, ElementsAre("a", "b"));
  EXPECT_THAT(typed.labels, ElementsAre("V80", ""));
}

TEST_F(Tables, AQuotedFieldMayHoldLineBreaks) {
  const cases::LayoutTable table =
      layout("x,y,note\n0,0,\"by the\nroad\"\n1,0,5\" pipe\n2,0,6\" pipe\n");
  EXPECT_THAT(table.lines, ElementsAre(2, 4, 5));
  EXPECT_THAT(layout_refusal("x,y,note\n0,0,\"a\n1,0,\"b\n"), says("l.csv:2:", "quote open"));
}

TEST_F(Tables, PublishedFilesAreRead) {
  const auto sites = test_data("sites");
  if (!sites) GTEST_SKIP() << "needs sites/ under WAKELINE_TEST_DATA";
  const turbine::PrescribedDisk disk = curves(contents(*sites / "NREL_Reference_5MW_126.csv"), 126);
  EXPECT_DOUBLE_EQ(disk.powers.at(2), 403900);
  EXPECT_DOUBLE_EQ(disk.thrust_coefficients.at(2), 0.917697381);
  EXPECT_THAT(warnings, ElementsAre(says("Cp [-]", "Thrust [kN]")));
  EXPECT_EQ(layout(contents(*sites / "hornsrev1_layout.csv")).texts.size(), 80);
  EXPECT_THAT(curves_refusal(contents(*sites / "DOE_GE_1.5MW_77.csv")),
              says("no column gives the thrust coefficient"));
}

}  // namespace
}  // namespace wakeline::test
