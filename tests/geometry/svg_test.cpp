#include "wakeline/geometry/svg.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numbers>

#include "geometry/refusal.hpp"
#include "support/files.hpp"

namespace wakeline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

Shape drawing(const std::string& elements, double width) {
  return parse_svg("<svg>\n" + elements + "</svg>", "body.svg", width);
}

std::string svg_verdict(const std::string& elements) {
  return test::refusal([&] { drawing(elements, 1); });
}

/// Each drawing is 4 wide.
void expect_areas(const std::vector<std::pair<std::string, double>>& cases) {
  for (const auto& [elements, area] : cases) {
    EXPECT_NEAR(drawing(elements, 4).area(), area, 1e-4 * area) << elements;
  }
}

TEST(Svg, IsCentredScaledAndFlipped) {
  const Shape shape = drawing("<polygon points='10,10 30,10 10,20'/>", 2);
  EXPECT_EQ(shape.bounds().low, (Vec2{-1, -0.5}));
  EXPECT_EQ(shape.bounds().high, (Vec2{1, 0.5}));
  EXPECT_LT(shape.signed_distance({-0.5, 0.4}), 0);
  EXPECT_GT(shape.signed_distance({0.5, -0.4}), 0);
}

TEST(Svg, BasicShapes) {
  expect_areas({{"<rect x='5' width='4' height='3'/>", 12},
                {"<rect width='1in' height='12.7mm'/>", 8},
                {"<rect width='4' height='3' rx='1'/>", 8 + pi},
                {"<rect width='4' height='2' ry='9'/>", 2 * pi},
                {"<circle cx='7' r='2'/>", 4 * pi},
                {"<ellipse rx='2' ry='1'/>", 2 * pi},
                {"<polyline points='0 0 4 0 4 1' fill='none' stroke='red'/>", 2}});
}

TEST(Svg, PathCommands) {
  expect_areas({{"<path d='M0 0H4V3L0 3Z'/>", 12},
                {"<path d='m1 1 4 0v.3e1h-3.5l-.5.0z'/>", 12},
                {"<path d='M0 0h1v1h-1zm3 0h1v1h-1z'/>", 2},
                {"<path d='M0 0h2v1zl-2 0 0 1'/>", 2},
                {"<path d='M0 0Q1 3 2 0T4 0'/>", 4},
                {"<path d='M0 0q1 3 2 0t2 0'/>", 4},
                {"<path d='M0 0C0 5 2 5 2 0S4-5 4 0'/>", 12},
                {"<path d='M1 1c0 5 2 5 2 0s2-5 2 0'/>", 12},
                {"<path d='M0 0a2 2 0 014 0'/>", 2 * pi},
                {"<path d='M0 0A.1.1 0 0 1 4 0'/>", 2 * pi},
                {"<path d='M0 0A1 2 90 0 1 4 0'/>", pi},
                {"<path d='M0 0H2A2 2 0 1 0 0 2z'/>", 3 * pi},
                {"<path d='M0 0H4A4 4 0 0 1 0 4z'/>", 4 * pi},
                {"<path d='M0 0H4A4 4 0 0 0 0 4z'/>", 16 - 4 * pi},
                {"<path d='M0 0H4A0 4 0 0 0 0 4z'/>", 8}});
}

TEST(Svg, TransformsAndCopies) {
  const std::string unit = "<rect id='u' width='1' height='1'/>";
  const auto with = [&](const std::string& transform) {
    return unit + "<g transform='" + transform + "'><rect width='1' height='1'/></g>";
  };
  expect_areas({{with("translate(3)"), 2},
                {with("translate(2, 5) scale(2)"), 5},
                {with("scale(2,1),translate(1)"), 3},
                {with("rotate(180 2 0)"), 2},
                {with("translate(4) rotate(90)"), 2},
                {with("matrix(1 0 0 3 3 0)"), 4},
                {with("translate(2)skewX(45)"), 2},
                {with("translate(3)skewY(45)"), 2},
                {"<g transform='scale(2 1)'>" + with("translate(1)") + "</g>", 4},
                {"<use href='#u'/><use xlink:href='#u' x='3'/><defs>" + unit + "</defs>", 2}});
}

TEST(Svg, FillsWhatABrowserFills) {
  const std::string frame = "d='M0 0H4V4H0Z M1 1H3V3H1Z'/>";
  const std::string bar = "<rect width='4' height='1'/>";
  expect_areas({
      {"<path " + frame, 16},
      {"<path d='M0 0H4V4H0Z M1 1V3H3V1Z'/>", 12},
      {"<g fill-rule='evenodd'><path " + frame + "</g>", 12},
      {"<path fill-rule='nonzero' style='fill:red; fill-rule: evenodd' " + frame, 12},
      {"<style>/* c */ .a, .b {fill-rule:evenodd} path{fill-rule:nonzero}</style><path class='x "
       "b' " +
           frame,
       12},
      {bar + bar + "<rect x='1' y='-1' width='1' height='3'/>", 6},
      {bar + "<clipPath><circle r='9'/></clipPath><metadata><text/></metadata>", 4},
      {bar + "<g style='display:none'><text/></g><circle r='9' visibility='hidden'/>", 4},
      {bar + "<path d='M0 0h24v24H0z' fill='none'/>", 4},
      {"<rect width='4' height='1' fill='none'/>", 4},
      {"<switch><foreignObject requiredExtensions='x'/>" + bar + "<text/></switch>", 4},
  });
}

TEST(Svg, ReadsAPrefixedDocumentWithAByteOrderMark) {
  const char* text =
      "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<s:svg><s:rect width='2' height='1'/></s:svg>";
  EXPECT_EQ(parse_svg(text, "body.svg", 2).area(), 2);
}

TEST(Svg, SaysWhatIsWrongAndWhere) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"\n<path d='M0 0L1 x'/>",
       "body.svg:3: error: expected a number in the attribute d, but found \"x\""},
      {"<path d='L1 1'/>", "expected the command M"},
      {"<path d='M0 0h1v1z 5'/>", "expected a command"},
      {"<path d='M0 0a1 1 0 2 0 1 1'/>", "an arc's flag"},
      {"<polygon points='0 0 1 nan'/>", "expected a number in the attribute points"},
      {"<g transform='spin(3)'/>", "expected matrix, translate"},
      {"<rect width='100%' height='1'/>", "attribute width, but found \"%\""},
      {"<circle r='-1'/>", "the attribute r is negative"},
      {"<circle r='1e200'/>", "too large"},
      {"<text>A</text>", ":2: error: <text> has no outline to fill\n  help: convert the text"},
      {"<image/>", "<image> has no outline"},
      {"<line/>", "join the lines"},
      {"<use href='other.svg#a'/>", "not in this file"},
      {"<svg viewBox='0 0 1 1'/>", "an inner <svg> with a viewBox"},
      {"<g style='transform: scale(2)'/>", "CSS transforms"},
      {"<style>g > path {display:none}</style>", "the CSS selector \"g > path"},
      {"<g>\n", "body.svg:3: error: this is not well-formed XML"},
      {"<path d='M0 0H5'/>", "encloses no area"},
      {"", "encloses no area"},
  };
  for (const auto& [elements, message] : cases) {
    EXPECT_THAT(svg_verdict(elements), HasSubstr(message));
  }
  EXPECT_THAT(test::refusal([] { parse_svg("<html/>", "", 1); }), HasSubstr("<html>, not <svg>"));
}

TEST(Svg, RefusesInputPastItsLimits) {
  const auto repeated = [](const std::string& text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  };
  EXPECT_THAT(svg_verdict(repeated("<g>", 50'000) + repeated("</g>", 50'000)),
              HasSubstr("100 deep"));
  EXPECT_THAT(svg_verdict("<g id='a'><use href='#a'/></g>"), HasSubstr("100 deep"));
  EXPECT_THAT(svg_verdict("<path d='M0 0" + repeated("h1v1", 50'001) + "'/>"),
              HasSubstr("more than 100000 vertices"));
  EXPECT_THAT(svg_verdict(repeated("<circle r='1'/>", 500)),
              HasSubstr("more than 100000 vertices"));

  std::string doubling = "<g id='g0' name='" + repeated("x", 1000) + "'/>";
  for (int i = 0; i < 40; ++i) {
    doubling += fmt::format("<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>", i + 1, i);
  }
  EXPECT_THAT(svg_verdict(doubling), HasSubstr("<use> expands the drawing"));
}

TEST(Svg, PublishedFishHasItsAreaAndItsEye) {
  const auto file = test::test_data("geometry/fish.svg");
  if (!file) GTEST_SKIP() << "WAKELINE_TEST_DATA has no geometry/fish.svg";
  const Shape fish = parse_svg(test::contents(*file), "fish.svg", 1);
  EXPECT_NEAR(fish.area(), 0.416907, 2e-5);  // by svgelements, integrating along the curves
  EXPECT_NEAR(fish.signed_distance({128.0 / 576, 0}), 32.0 / 576, 2e-4);
}

}  // namespace
}  // namespace wakeline
