#include "wakeline/io/picture.hpp"

#include <gmock/gmock.h>

#include <cstring>

#include "io/flows.hpp"
#include "support/files.hpp"
#include "wakeline/core/error.hpp"
#include "wakeline/io/figure.hpp"
#include "wakeline/io/ticks.hpp"

namespace wakeline::test {
namespace {

using testing::ElementsAre;

constexpr Color yellow = 0xfde725;
constexpr Color purple = 0x440154;
constexpr Color body_grey = 0xb9bec6;
constexpr Grid2 channel{{80, 20}, 0.05, {true, false}};

/// A picture, written to a file and read back.
class Drawn {
 public:
  Drawn(const Grid2& grid, const Flow& flow, const Picture& picture = {})
      : figure_(grid.bounds().size()), image_(nullptr, &cairo_surface_destroy) {
    const TemporaryFolder folder;
    const auto file = folder.path() / "wake.png";
    write_png(file, draw_picture(snapshot_of(grid, flow), picture));
    image_.reset(cairo_image_surface_create_from_png(file.c_str()));
  }

  int width() const { return cairo_image_surface_get_width(image_.get()); }
  int height() const { return cairo_image_surface_get_height(image_.get()); }

  /// The colour `offset` pixels from a point of the domain.
  Color at(Vec2 point, Vec2 offset = {}) const {
    const Vec2 pixel = figure_.to_pixels(point) + offset;
    const long number = static_cast<long>(pixel.y()) * width() + static_cast<long>(pixel.x());
    Color color = 0;
    std::memcpy(&color, cairo_image_surface_get_data(image_.get()) + 4 * number, 4);
    return color & 0xffffff;
  }

 private:
  Figure figure_;
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> image_;
};

std::vector<std::string> tick_labels(double low, double high, double least_step) {
  std::vector<std::string> labels;
  for (const Tick& tick : round_ticks(low, high, least_step)) labels.push_back(tick.label);
  return labels;
}

TEST(Ticks, AreRoundAndReachTheEnds) {
  EXPECT_THAT(tick_labels(0, 0.3, 0.08), ElementsAre("0", "0.1", "0.2", "0.3"));
  EXPECT_THAT(tick_labels(-25, 45, 11), ElementsAre("−20", "0", "20", "40"));
  EXPECT_THAT(tick_labels(0, 1.5e-5, 3e-6), ElementsAre("0", "5e−6", "1e−5", "1.5e−5"));
}

TEST(ColorScale, IgnoresOutliersAndQuietFluidAndOwnsUpToClipping) {
  std::vector<float> values(10'000, 1e-4F);
  values.insert(values.end(), 200, -2.9F);
  values.push_back(1e30F);
  const ColorScale colors(ColorScale::Kind::diverging, values, 0.96);
  EXPECT_EQ(colors.low(), -3);
  EXPECT_EQ(colors.high(), 3);
  EXPECT_FALSE(colors.clipped_low());
  EXPECT_TRUE(colors.clipped_high());
}

TEST(Picture, Is1600PixelsLongForAnyDomain) {
  for (const Cell2 cells : {Cell2{8, 8}, Cell2{3000, 2}, Cell2{2, 3000}}) {
    const Drawn drawn({cells}, uniform_stream);
    EXPECT_EQ(std::max(drawn.width(), drawn.height()), 1600);
    EXPECT_EQ(drawn.at(Grid2{cells}.bounds().center(), {10, 10}), yellow);
  }
}

TEST(Picture, HasTheSizeThatItIsGivenForAnyDomain) {
  for (const Cell2 cells : {Cell2{8, 8}, Cell2{3000, 2}, Cell2{2, 3000}}) {
    for (const Cell2 size :
         {Cell2{128, 128}, Cell2{641, 359}, Cell2{128, 2000}, Cell2{2000, 128}}) {
      const Image image = draw_picture(snapshot_of({cells}, uniform_stream), {.page = {size}});
      EXPECT_EQ((Cell2{image.width, image.height()}), size);
      EXPECT_GT(std::ranges::count(image.pixels, yellow), 500);
    }
  }
}

TEST(ColorScale, KeepsWhiteAtZeroInAGivenRange) {
  const ColorScale colors(ColorScale::Kind::diverging, {-0.5, 1});
  EXPECT_EQ(colors(-0.5), 0x1a3575);
  EXPECT_GT(colors(0) & 0xff, 0xf0);
  EXPECT_GT(colors(0) >> 16, 0xf0);
  EXPECT_EQ(colors(7), 0x6e0b22);
}

TEST(Picture, ShowsEachSignedFieldTheRightWayUp) {
  const Flow flow = [](Vec2 at) {
    const auto in = [&](int metre) {
      return static_cast<int>(at.x()) == metre ? std::copysign(1, at.y() - 0.5) : 0;
    };
    return FlowSample{{in(0), in(1)}, in(2), in(3)};
  };
  double x = 0.5;
  for (const char* field : {"ux", "uy", "pressure", "vorticity"}) {
    const Drawn drawn(channel, flow, {.field = field});
    EXPECT_EQ(drawn.at({x, 0.9}), 0x6e0b22) << field;
    EXPECT_EQ(drawn.at({x, 0.1}), 0x1a3575) << field;
    EXPECT_EQ(drawn.at({std::fmod(x + 1, 4), 0.1}), 0xf8f8f8) << field;
    x += 1;
  }
}

TEST(Picture, DrawsABodyAndItsPeriodicImageWithoutAFringe) {
  const Shape disc = Shape::circle(0.6).placed({{0, 0.5}});
  const Drawn drawn(channel, stream_past([&](Vec2 at) { return disc.signed_distance(at) < 0; }),
                    {.bodies = {{disc}}});
  EXPECT_EQ(drawn.at({0.29, 0.5}), body_grey);
  EXPECT_EQ(drawn.at({3.71, 0.5}), body_grey);
  EXPECT_LT(drawn.at({0.3, 0.5}, {0.7, 0}), 0x600000) << "a dark outline";
  EXPECT_EQ(drawn.at({0.3, 0.5}, {4, 0}), yellow);
  EXPECT_EQ(drawn.at({4, 0.5}, {10, 0}), 0xffffff) << "clipped to the domain";
}

TEST(Picture, FillsTheOutsideOfAHollowBody) {
  const Shape pipe = Shape::circle(0.6).placed({{2, 0.5}});
  const Drawn drawn(channel, uniform_stream, {.bodies = {{pipe, true}}});
  EXPECT_EQ(drawn.at({2, 0.5}), yellow);
  EXPECT_EQ(drawn.at({1, 0.5}), body_grey);
}

TEST(Picture, MarksValuesThatAreNotFinite) {
  const Drawn drawn(channel, [](Vec2 at) {
    return FlowSample{{at.x() < 2 ? 1 : std::nan(""), 0}};
  });
  EXPECT_EQ(drawn.at({3, 0.5}), ColorScale::not_finite);
  EXPECT_EQ(drawn.at({1, 0.5}), yellow);
}

TEST(Picture, DrawsThinStreamlinesOnRequest) {
  const Drawn drawn(channel, uniform_stream, {.streamlines = true});
  int inked = 0;
  for (int y = -56; y < 56; ++y) inked += drawn.at({0.1, 0.5}, {0, 1.0 * y}) == yellow ? 0 : 1;
  EXPECT_THAT(inked, testing::AllOf(testing::Ge(4), testing::Le(12))) << "four lines";
}

TEST(Picture, ShowsTracersInStillFluidUnderAnyTitle) {
  const Drawn drawn(channel, [](Vec2) { return FlowSample{}; },
                    {.title = "caf\xe9\n" + std::string(300, 'W'), .tracers = {{1, 0.5}}});
  EXPECT_EQ(drawn.at({2, 0.5}), purple);
  EXPECT_GT(drawn.at({1, 0.5}), 0xd00000);
}

TEST(Picture, ExplainsItsFailures) {
  const TemporaryFolder folder;
  const Snapshot flow = snapshot_of(channel, uniform_stream);
  EXPECT_THAT([&] { draw_picture(flow, {.field = "heat"}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("no field 'heat'")));
  EXPECT_THAT([&] { write_png(folder.path() / "absent/wake.png", draw_picture(flow, {})); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("absent/wake.png: No such file")));
}

}  // namespace
}  // namespace wakeline::test
