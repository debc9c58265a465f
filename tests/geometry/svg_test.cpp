#include "wakeline/geometry/svg.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/files.hpp"
#include "support/verdict.hpp"

namespace wakeline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

Shape drawing(const std::string& elements, double width) {
  return parse_svg("<svg>\n" + elements + "</svg>", "body.svg", width);
}

std::string svg_verdict(const std::string& elements) {
  return test::verdict_on([&] { drawing(elements, 1); });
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
                {"<polyline points='0 0 4 0 4 1'/>", 2}});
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

TEST(Svg, InvisibleShapesAreNotSolid) {
  for (const char* hidden : {
           "<circle r='9' opacity='0'/>",
           "<circle r='9' style='fill-opacity:0%'/>",
           "<circle r='9' fill-opacity='.01'/>",
           "<g opacity='0'><circle r='9' opacity='1'/><text>A</text></g>",
           "<g fill-opacity='0'><circle r='9'/><line x2='9' stroke='red' stroke-opacity='0'/></g>",
           "<g opacity='.1'><circle r='9' opacity='.1'/></g>",
           "<line x2='9' stroke='red' stroke-width='0'/>",
           "<circle r='9' fill='#0000'/><circle r='9' fill='#FF000000'/>",
           "<circle r='9' fill='rgba(0, 0, 0, 0)'/><circle r='9' fill='hsl(0 0% 0% / 0%)'/>",
           "<g color='transparent'><circle r='9' fill='currentColor'/></g>",
           "<style>circle.a{opacity:0} .a{opacity:1}</style><circle class='a' r='9'/>",
           "<circle r='9' fill='#FEFEFE'/><circle r='9' fill='hsl(90,50%,100%)'/>",
           R"svg(<linearGradient id='A'><stop stop-opacity='0'/></linearGradient>
             <radialGradient id='B' href='#A'/><circle r='9' fill='url(#B)'/>)svg",
           "<image visibility='hidden'/><text/>",
       }) {
    expect_areas({{hidden + std::string("<rect width='4' height='1' opacity='.3'/>"), 4}});
  }
}

TEST(Svg, WhiteTakesAwayWhatIsBeneathIt) {
  const std::string plate = "<rect width='4' height='4'/>";
  const std::string hole = "<rect x='1' y='1' width='2' height='2' fill='#fff' ";
  expect_areas({
      {plate + hole + "/>", 12},
      {hole + "/>" + plate, 16},
      {plate + hole + "opacity='.5'/>", 16},
      {plate + hole + "stroke='red' stroke-width='.01'/>", 12},
      {plate + hole + "/><rect x='1' y='1' width='1' height='1'/>", 13},
      {plate + hole + "/><path d='M2 0V4' stroke='red' stroke-width='.05'/>", 12.1},
      {plate + "<path d='M2-1V5' stroke='white'/>", 12},
      {"<rect width='4' height='4' stroke='white' stroke-width='2' paint-order='stroke'/>", 16},
      {"<circle r='2' fill='white'/>", 4 * pi},
      {"<circle r='2' fill='white' stroke='black' stroke-width='.01'/>", 4 * pi},
  });
}

Shape on_page(const std::string& elements) {
  return parse_svg("<svg width='100' height='100' viewBox='0 0 100 100'>" + elements + "</svg>",
                   "page.svg", 1);
}

TEST(Svg, APagesBackgroundIsNotSolid) {
  const std::string circle = "<circle cx='50' cy='50' r='30'/>";
  const Shape plain = on_page(circle);
  EXPECT_NEAR(plain.area(), pi / 4, 1e-4);
  for (const char* page : {
           "<rect width='100' height='100' fill='white'/>",
           "<rect width='100' height='100' fill='#fff' fill-opacity='0'/>",
           "<rect width='100%' height='100%' fill='lightblue'/>",
           "<rect width='100' height='100' rx='15' fill='#eee'/>",
           "<rect width='100' height='100' rx='30' fill='#3af'/>",
           "<path d='M-1-1H101V101H-1z' fill='#eee' stroke='gray'/>",
           "<rect width='100' height='100' fill='#1E1E1E'/><path d='M0 0H100V100H0' fill='white'/>",
       }) {
    EXPECT_EQ(on_page(page + circle).outline(), plain.outline()) << page;
  }
  const std::string black = "<rect width='100' height='100'/>";
  const std::string white_circle = "<g fill='white'>" + circle + "</g>";
  EXPECT_EQ(on_page(black + circle).area(), 1);
  EXPECT_EQ(on_page("<rect width='100%' height='100%'/>" + white_circle).outline(),
            plain.outline());
  EXPECT_THAT(test::verdict_on([&] { on_page(black + white_circle); }),
              HasSubstr("may be a body or a hole"));
}

TEST(Svg, TheRootsBackgroundIsThePagesColour) {
  const std::string disc =
      "<circle r='2' fill='white'/><rect width='1' height='1' fill='black'/></svg>";
  for (const char* root :
       {"<svg style='background:black'>", "<svg><style>svg{background-color:#000}</style>",
        "<svg><rect width='100%' height='100%'/>"}) {
    EXPECT_NEAR(parse_svg(root + disc, "", 4).area(), 4 * pi - 1, 1e-3) << root;
  }
  EXPECT_THAT(svg_verdict("<style>svg{background:#eee}</style><circle r='2'/>\n"
                          "<circle r='1' fill='white'/>"),
              HasSubstr(":3: error: this white shape lies on another"));
}

TEST(Svg, APlateThatFillsThePageIsNotDropped) {
  const auto plate = [](const std::string& paint) {
    return "<rect width='100' height='100' " + paint + "/>";
  };
  const auto verdict = [](const std::string& all) {
    return test::verdict_on([&] { on_page(all); });
  };
  const std::string line = "<path d='M0 50H100' stroke='red' stroke-width='.5'/>";
  const std::string ring = "<circle cx='50' cy='50' r='8' stroke='red' stroke-width='.1' ";
  EXPECT_THAT(verdict(plate("fill='steelblue'") + ring + "fill='white'/>"),
              HasSubstr("may be a body or a hole"));
  for (const std::string& marked :
       {plate("fill='grey'") + line, plate("fill='#eee'") + line,
        plate("fill='grey'") + ring + "fill='none'/>",
        plate("fill='white' stroke='black'") + ring + "fill='white'/>"}) {
    EXPECT_THAT(verdict(marked), HasSubstr("has only lines on it")) << marked;
  }
  EXPECT_EQ(on_page(plate("fill='grey'") + plate("fill='none' stroke='black'") + line).area(), 1);
  EXPECT_NEAR(on_page(plate("fill='#212830'") + ring + "fill='none'/>").area(), pi / 4, 1e-4);
  const std::string notched = "<path d='M0 0H45V5H55V0H100V100H0z' fill='grey'/>";
  EXPECT_NEAR(on_page(notched + line).area(), 0.995, 1e-9);
}

TEST(Svg, AThinLineThatNearlyClosesIsClosedOrRefused) {
  const auto thin = [](const std::string& d) {
    return "<path d='" + d + "' fill='none' stroke='black' stroke-width='.3'/>";
  };
  const std::string wing = "M90 47C60 40 20 30 10 50C20 62 60 58 90 54";
  const double area = drawing("<path d='" + wing + "'/>", 1).area();
  for (const std::string& d : {wing, wing + "M10 50H80", wing + "M40 45V60"}) {
    EXPECT_NEAR(drawing(thin(d), 1).area(), area, 1e-4) << d;
  }
  const std::string slotted = "M40 15V0H0V40H40V25";
  for (const std::string& d : {slotted, std::string("M90 0H0V10H90")}) {
    EXPECT_THAT(svg_verdict("\n" + thin(d)),
                HasSubstr(":3: error: this thin line nearly encloses"));
  }
  EXPECT_NEAR(drawing("<circle r='99'/>" + thin(slotted), 2).area(), pi, 1e-3);
  EXPECT_NEAR(drawing(thin("M0 0V40H40V0"), 40.3).area(), 36, 1e-6);
}

TEST(Svg, AFinIsAsWideAsItsStroke) {
  const Shape shape = drawing(
      "<path d='M0 3 L4 3 L4 7 L0 7 Z'/>"
      "<path d='M2 0 L2 10' stroke='black' stroke-width='0.2' fill='none'/>",
      4);
  EXPECT_NEAR(shape.area(), 16 + 6 * 0.2, 1e-9);
  EXPECT_NEAR(shape.signed_distance({0, 4}), -0.1, 1e-9);
}

TEST(Svg, StrokesHaveCapsJoinsAndTransforms) {
  const auto stroked = [](const std::string& attributes) {
    return "<path fill='none' stroke='red' stroke-width='2' " + attributes + "/>";
  };
  expect_areas({
      {"<line x2='4' stroke='red'/>", 4},
      {stroked("d='M0 0H2' stroke-linecap='square'"), 8},
      {stroked("d='M0 0H2' stroke-linecap='round'"), 4 + pi},
      {stroked("d='M0 0zm2 0h0' stroke-linecap='round'"), 2 * pi},
      {stroked("d='M0 0H3V3'"), 12},
      {stroked("d='M0 0H3V3' stroke-linejoin='bevel'"), 11.5},
      {stroked("d='M0 0H3V3' stroke-miterlimit='1.4'"), 11.5},
      {stroked("d='M0 0H3V3' stroke-linejoin='round'"), 11 + pi / 4},
      {stroked("d='M0 0H2V2H0z'"), 16},
      {stroked("d='M0 0H2' transform='scale(2 3)'"), 24},
      {stroked("d='M0 0H2' transform='scale(2 3)' vector-effect='non-scaling-stroke'"), 8},
      {"<path d='M-1.5 0a1.5 1.5 0 0 0 3 0' fill='none' stroke='red'/>", 1.5 * pi},
      {"<circle r='1.5' stroke='red'/>", 4 * pi},
      {"<path d='M0 0H4V1H0zM2 1V3z' stroke='red' stroke-width='.01'/>", 4.02},
  });
  // The sharp corner is bevelled, wherever the loop starts.
  for (const char* points : {"0 0 9 1 9 -1", "9 1 0 0 9 -1", "9 1 9 -1 0 0"}) {
    const Shape wedge = drawing(fmt::format("<polygon points='{}' stroke='red'/>", points), 1);
    EXPECT_NEAR(wedge.bounds().size().y(), 0.32617, 1e-4) << points;
  }
}

TEST(Svg, AnOutlineInPiecesIsJoined) {
  const auto pieces = [](std::initializer_list<const char*> paths) {
    std::string text;
    for (const char* d : paths) text += fmt::format("<path d='{}' fill='none' stroke='black'/>", d);
    return on_page(text);
  };
  const char* right = "M70 30 A20 20 0 0 1 70 70";
  const char* left = "M30 70 A20 20 0 0 1 30 30";
  const Shape joined = pieces({"M30 30 L70 30 A20 20 0 0 1 70 70 L30 70 A20 20 0 0 1 30 30 Z"});
  const Shape cad = pieces({"M30 30 L70 30", right, "M70 70 L30 70", left});
  EXPECT_EQ(cad.outline(), joined.outline());
  int solid_cells = 0;
  for (int i = 0; i < 40 * 40; ++i) {
    const int row = i / 40;
    solid_cells += cad.signed_distance(Vec2{i % 40 - 19.5, row - 19.5} / 40) < 0 ? 1 : 0;
  }
  EXPECT_EQ(solid_cells, 716);

  for (const Shape& same : {
           pieces({left, right, "M30 70H70", "M30 30H70", "M70 30H30"}),
           pieces({"M30.001 30H69.99", right, "M70.01 70H31.4", left}),
           pieces({"M30 30H70", right, "M70 70H30", left, "M50 30V70", "M30 30L70 70"}),
           pieces({"M32 30H70A20 20 0 0 1 70 70H30A20 20 0 0 1 30 30"}),
       }) {
    EXPECT_NEAR(same.area(), joined.area(), 1e-5);
  }
  const Shape holed =
      pieces({"M30 30H70", right, "M70 70H30", left, "M40 40H60V60", "M40 40V60H60"});
  EXPECT_NEAR(holed.area(), joined.area() - 1.0 / 16, 1e-9);
  const Shape finned = pieces({"M30 30H70", right, "M70 70H30", left, "M50 30V10"});
  EXPECT_NEAR(finned.area(), joined.area() + 20.0 / 6400, 1e-9);
  const Shape tee = pieces({"M0 0H100V100H0V0", "M100.01 20H200V80H100.01"});
  EXPECT_NEAR(tee.area(), 0.4, 1e-3);
}

TEST(Svg, ReadsADiscAsEditorsWriteIt) {
  for (const char* text : {
           // Inkscape
           R"svg(<svg width="210mm" height="297mm" viewBox="0 0 210 297">
             <sodipodi:namedview pagecolor="#ffffff"/><defs><inkscape:path-effect/></defs>
             <g inkscape:label="Layer 1"><circle cx="99" cy="80" r="30" style="opacity:1;
             fill:#ff0000;stroke:#000000;stroke-width:0.264583px;stroke-dasharray:none;marker:none;
             paint-order:markers fill stroke"/></g></svg>)svg",
           // Illustrator
           R"svg(<svg x="0px" viewBox="0 0 612 792" style="enable-background:new 0 0 612 792;">
             <style type="text/css">.st0{fill:#FFFFFF;stroke:#000000;stroke-miterlimit:10;}
             .st1{clip-path:url(#SVGID_2_);}</style><defs><rect id="SVGID_1_" width="612"
             height="792"/></defs><clipPath id="SVGID_2_"><use xlink:href="#SVGID_1_"/></clipPath>
             <g class="st1"><circle class="st0" cx="300" cy="300" r="90"/></g></svg>)svg",
           // Figma
           R"svg(<svg width="90" height="90" viewBox="0 0 90 90" fill="none">
             <g clip-path="url(#clip0_1_2)"><rect width="90" height="90" fill="white"/>
             <circle cx="45" cy="45" r="45" style="fill:color(display-p3 0.85 0.85 0.85)"/></g>
             <defs><clipPath id="clip0_1_2"><rect width="90" height="90" fill="white"/></clipPath>
             </defs></svg>)svg",
           // FreeCAD
           R"svg(<svg width="102mm" height="102mm" viewBox="0 0 102 102">
             <g transform="translate(51,51) scale(1,-1)" stroke="#000000" stroke-width="0.35 px"
             style="stroke-miterlimit:4;stroke-linecap:square;fill:none;fill-rule: evenodd ">
             <path d="M 50 0 A 50 50 0 0 1 -50 0 "/><path d="M 50 0 A 50 50 0 0 0 -50 0 "/>
             <title>b'Sketch'</title></g></svg>)svg",
           // Matplotlib
           R"svg(<svg width="460.8pt" height="345.6pt" viewBox="0 0 460.8 345.6"><defs><style>
             *{stroke-linejoin: round; stroke-linecap: butt}</style></defs><g id="figure_1">
             <path d="M 0 345.6 L 460.8 345.6 L 460.8 0 L 0 0 z" style="fill: #ffffff"/>
             <path d="M 99 170 a 99 99 0 0 0 198 0 a 99 99 0 0 0 -198 0" clip-path="url(#p1)"
             style="fill: none; stroke: #1f77b4; stroke-width: 1.5; stroke-linecap: square"/></g>
             <clipPath id="p1"><rect x="57" y="41" width="357" height="266"/></clipPath></svg>)svg",
       }) {
    EXPECT_NEAR(parse_svg(text, "disc.svg", 2).area(), pi, 2e-4) << text;
  }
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
      {"<g mask='url(#m)'>\n<circle r='1'/></g>", ":3: error: this shape has a mask"},
      {"<circle r='1' style='filter:url(#f)'/>", "this shape has a filter"},
      {"<line x2='1' stroke='red' marker-end='url(#m)'/>", "this line has a marker"},
      {"\n<line x2='9' stroke='red' stroke-dasharray='1 2'/>", "body.svg:3: error: a dashed"},
      {"<clipPath id='c'><circle r='1'/></clipPath>\n<circle r='2' clip-path='url(#c)'/>",
       "body.svg:3: error: a clip-path cuts this shape"},
      {"<pattern id='p'><image/></pattern><circle r='1' fill='url(#p)'/>", "with an image"},
      {"<circle r='1' fill='url(#gone)'/>", "the paint refers to \"#gone\""},
      {"<circle r='1' fill='var(--ink)'/>", "the colour \"var(--ink)\" is not supported"},
      {"<circle r='1' opacity='0,5'/>", "\"0,5\" in a colour or opacity is not a number"},
      {"<circle r='1' style='&st0;'/>", "styles in XML entities"},
      {"<g id='figure_1'><g id='matplotlib.axis_1'><circle r='1'/></g></g>", "a plot's axis"},
      {"<rect width='9' height='9' fill='none' stroke='red'/>\n<circle cx='4' cy='4' r='2'/>",
       ":3: error: this shape lies inside a rectangular outline"},
      {"<rect width='9' height='9' fill='gray'/><circle cx='4' cy='4' r='2'/>",
       ":2: error: this rectangle lies behind all the other shapes"},
      {"<circle r='1'/><rect width='100%' height='100%'/>", "covers the page"},
      {"<circle r='1' opacity='0'/>", "no area that is visible"},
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
  EXPECT_THAT(test::verdict_on([] { parse_svg("<html/>", "", 1); }),
              HasSubstr("<html>, not <svg>"));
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

  std::string star = "<polygon points='";
  for (int i = 0; i < 2001; ++i)
    star += fmt::format("{} {} ", std::cos(3.14 * i), std::sin(3.14 * i));
  EXPECT_THAT(svg_verdict(star + "'/>"),
              HasSubstr("body.svg: error: the outline is too intricate"));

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
