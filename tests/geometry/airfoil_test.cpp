#include "wakeline/geometry/airfoil.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/verdict.hpp"

namespace wakeline {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Optional;

TEST(Naca, SymmetricSectionHasItsAreaAndPlace) {
  const Shape wing = naca_airfoil("0012", 2, {});
  const double integral = 0.2969 * 2 / 3 - 0.1260 / 2 - 0.3516 / 3 + 0.2843 / 4 - 0.1036 / 5;
  EXPECT_NEAR(wing.area(), 4 * 1.2 * integral, 1e-5);
  EXPECT_EQ(wing.bounds().low.x(), -0.5);
  EXPECT_EQ(wing.bounds().high.x(), 1.5);
  EXPECT_NEAR(wing.bounds().size().y(), 0.24, 1e-4);
}

TEST(Naca, CamberLiftsTheMiddleOfTheSection) {
  const Shape wing = naca_airfoil("4412", 1, {});
  EXPECT_THAT(wing.first_hit({0.15, 0.04}, {0.15, 1.04}), Optional(DoubleNear(0.058, 1e-4)));
  EXPECT_THAT(wing.first_hit({0.15, 0.04}, {0.15, -0.96}), Optional(DoubleNear(0.058, 1e-4)));
}

TEST(Naca, RefusesOtherNames) {
  const auto verdict = [](const char* digits) {
    return test::verdict_on([&] { naca_airfoil(digits, 1, {"case.toml", 3}); });
  };
  EXPECT_THAT(verdict("23012"),
              HasSubstr("case.toml:3: error: \"23012\" is not a NACA four-digit"));
  EXPECT_THAT(verdict("24x2"), HasSubstr("is not a NACA four-digit"));
  EXPECT_THAT(verdict("2400"), HasSubstr("no thickness"));
  EXPECT_THAT(verdict("2012"), HasSubstr("camber at the nose"));
}

TEST(AirfoilFile, EveryWayOfWritingOneSectionGivesThatSection) {
  for (const char* text : {
           "kite\n1 0\n0.5 0.1\n0 0\n0.5 -0.05\n1 0\n",
           "\xEF\xBB\xBF 1 0\r\n.5\t.1\r\n\r\n0 0\r\n0 0\r\n.5 -.05\r\n1 0",
           "2412\rsecond title\r1 0\r0.5 -0.05\r0 0\r0.5 0.1\r1 0\rMeasured in 1998, run 4\r",
           "x,y\n1,0\n0.5,0.1\n,\n0,0\n0.5, -0.05\n\"1\",\"0\"\n",
           "x;y\n1;0\n0,5;0,1\n0;0\n0,5 -0,05\n1,0 0,0\n",
           "# made by hand\n1 0\n5.0D-01 +1.0E-01 ! crest\n# nose\n0 0 nose\n.5 -5d-2\n1 0\n",
           "percent\n100 0\n50 10\n0 0\n50 \u22125\n100 0\n",
           "mm, from a drawing\n210 40 0\n110 60 0\n10 40 0\n110 30 0\n210 40 0\n",
           "MSES\n-2 3 -2.5 3.5\n1 0\n0.5 0.1\n0 0\n0.5 -0.05\n1 0\n",
           "from the nose\n0 0\n0.5 0.1\n1 0\n0.5 -0.05\n0 0\n",
           "Lednicer\n3. 3.\n\n0 0\n0.5 0.1\n1 0\n\n0 0\n0.5 -0.05\n1 0\n",
           "1 0\n.5 .1\n0 0\n.5 -.05\n1 0\nMoment(cm0): 0,0000\nThickness: 15,00 %\n1998\n",
           "1 0\n.5 .1\n0 0\n.5 -.05\n1 0\nKite 3a,b,c\n400,000 and more.\nremoved 0.002 0.001\n",
           "1 0\n.5 .1\n0 0\n.5 -.05\n1 0\nchanged\n0.5 0.11 -> 0.5 0.1\n.5 -.06->.05\n.9 .01\n",
           "3 3\n0 0\n.5 .1\n1 0\n0 0\n.5 -.05\n1 0\n\ncm0 0.001\n",
           "NACA's style\n1 ......\n1 (0.0)\n.5 .1\n0 ......\n0 0\n.5 -.05\n1 (-0.0)\n",
           "Y/c,X/c\n0,1\n.1,.5\n0,0\n-.05,.5\n0,1\n",
           "Upper surface\n0 0\n0.5 0.1\n1 0\nLower surface\n0 0\n0.5 -0.05\n1 0\n",
       }) {
    SCOPED_TRACE(text);
    const Shape wing = parse_airfoil(text, "wing.dat", 2);
    EXPECT_NEAR(wing.area(), 0.3, 1e-9);
    EXPECT_LT(norm(wing.bounds().low - Vec2{-0.5, -0.1}), 1e-9);
    EXPECT_LT(norm(wing.bounds().high - Vec2{1.5, 0.2}), 1e-9);
  }
}

TEST(AirfoilFile, ClosesABluntTailAndToleratesOneThatRoundingCrossed) {
  EXPECT_NEAR(parse_airfoil("200 2\n100 2\n0 0\n100 -2\n200 -2", "", 1).area(), 0.015, 1e-9);
  EXPECT_NEAR(parse_airfoil("1 -1e-5\n.5 .1\n0 0\n.5 -.1\n1 1e-5", "", 1).area(), 0.1, 1e-5);
}

TEST(AirfoilFile, SaysWhatIsWrongAndWhere) {
  using namespace std::string_view_literals;
  const std::vector<std::pair<std::string_view, const char*>> cases{
      {"t\n1 0\n.5 O.1\n0 0\n.5 -.1\n1 0", "wing.dat:3: error: \"O.1\" is not a number"},
      {"t\n1 0\noops\n0 0\n.5 -.1\n1 0", ":3: error: \"oops\" is not a number"},
      {"1 0\n.9 .1\n.5 .1\n0 0\n.5 -.1\n.9 -.1\noops\n1 0", ":7: error: \"oops\" is not a number"},
      {"1 0\n.9 .1\n.5 .1\n0 0\n.5 -.1\n.9 -.1\nl.0 0.0", ":7: error: \"l.0\" is not a number"},
      {"1 0\n.5 .1\n0 0\n.5 -.1\n1 0\nflap\n2 0\n1.5 .1\n1 0", ":6: error: the outline ends"},
      {"1 0\n.5 .1\n0 0\n.5 -.1\n1 0\nflap\n1.3 -.1 te\n1.2 0 top\n1.1 0 le",
       ":6: error: the outline ends above this line, but more points follow"},
      {"1 0\n.5 .1\n0 0\n.5 -.1\n1 0\nte 1.3 -.1\ntop 1.2 0\nnose\n1.1 0", "more points follow"},
      {"t\n1.0 x\n.5 .1\n0 0\n.5 -.1\n1 0", ":2: error: \"x\" is not a number"},
      {"t\n1 0\n.5 .1\n0 0\n.5 -.1\n1.0",
       ":6: error: expected 2 numbers on this line, but found 1"},
      {"t\r\n1 0\r\n.5 NaN\r\n0 0\r\n", ":3: error: \"NaN\" is not a finite number"},
      {"x,y\nn/a,0.000\n.5,.1\n", ":2: error: \"n/a\" is not a number"},
      {"1,0\n#DIV/0!,.1\n0,0\n", ":2: error: \"#DIV/0!\" is not a number"},
      {"1 0\n.5 (0.1)\n", ":2: error: \"(0.1)\" is not a number"},
      {"t\n1e999 0\n", ":2: error: \"1e999\" is not a finite number"},
      {"1,0,0,0\n0,5,0,1\n", "with decimal commas, separate x from y"},
      {"0 0 0\n.5 .1 -.1\n", ":2: error: expected 2 numbers on this line, but found 3"},
      {"t\n4 3\n0 0\n.5 .1\n1 0\n0 0\n.5 -.1\n1 0", ":2: error: this line announces 4 + 3 points"},
      {"t\n4 2\n0 0\n.5 .1\n1 0\n0 0\n.5 -.1\n1 0", "4 points on the first surface, but it has 3"},
      {"t\n1 0\n0 0\n", ":3: error: an airfoil needs at least 5 points, but this file has 2"},
      {"", "this file has 0"},
      {"1 0\n.8 .1\n.5 .1\n.2 .1\n0 0\n.2 -.1", ":6: error: the points end 80 % of the chord"},
      {"1 0\n.3 .1\n.7 .1\n0 0\n.5 -.1\n1 0", ":2: error: the points do not go round"},
      {"1 0\n.7 .1\n.3 -.1\n0 0\n.3 .1\n.7 -.1\n1 0", "surfaces cross"},
      {"1 0\n.5 0\n0 0\n.5 0\n1 0", "no thickness"},
      {"0 1\n.1 .5\n0 0\n-.1 .5\n0 1", "span 0.2 in x and 1 in y"},
      {"\xFF\xFEt\0"sv, "UTF-16"},
  };
  for (const auto& item : cases) {
    EXPECT_THAT(test::verdict_on([&] { parse_airfoil(item.first, "wing.dat", 1); }),
                HasSubstr(item.second));
  }
}

TEST(AirfoilFile, PublishedFilesHaveTheirAreas) {
  for (const auto& [name, area] : {std::pair{"geometry/s1223_selig.dat", 0.06491},
                                   {"geometry/clarky_lednicer.dat", 0.08094},
                                   {"geometry/sc2-0714_odd_header.dat", 0.09324},
                                   {"geometry/hn315s.dat", 0.05418},
                                   {"geometry/mid321a.dat", 0.06036},
                                   {"geometry/rhodesg34r.dat", 0.09497}}) {
    const auto file = test::test_data(name);
    if (!file) GTEST_SKIP() << "WAKELINE_TEST_DATA has no " << name;
    EXPECT_NEAR(parse_airfoil(test::contents(*file), name, 1).area(), area, 1e-5) << name;
  }
}

}  // namespace
}  // namespace wakeline
