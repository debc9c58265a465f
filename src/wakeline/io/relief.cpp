#include "wakeline/io/relief.hpp"

#include "wakeline/core/statistics.hpp"
#include "wakeline/io/ticks.hpp"

namespace wakeline {
namespace {

/// Pale, so that what stands on them shows.
constexpr Vec3 lowland_tint{226, 234, 218}, upland_tint{238, 226, 206}, contour_tint{120, 108, 90};

class HeightRaster {
 public:
  HeightRaster(const Box2& frame, const std::function<double(Vec2)>& height_at)
      : width(int(frame.size().x())), height(int(frame.size().y())) {
    values_.reserve(std::size_t(width) * height);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        values_.push_back(height_at(frame.low + Vec2{x + 0.5, y + 0.5}));
        if (std::isfinite(values_.back())) range.add(values_.back());
      }
    }
  }

  double at(int x, int y) const {
    const bool is_inside = x >= 0 && x < width && y >= 0 && y < height;
    return is_inside ? values_[std::size_t(y) * width + x] : double(NAN);
  }

  /// In metres a pixel, over `reach` pixels either way, or one way beside a blank.
  Vec2 slope(int x, int y, int reach) const {
    const auto along = [&](int dx, int dy) {
      double rise = 0, run = 0;
      for (const int side : {-1, 1}) {
        const double other = at(x + side * dx, y + side * dy);
        if (!std::isfinite(other)) continue;
        rise += side * (other - at(x, y));
        run += reach;
      }
      return run > 0 ? rise / run : 0;
    };
    return {along(reach, 0), along(0, reach)};
  }

  int width, height;
  Statistics range;

 private:
  std::vector<double> values_;
};

Color color_of_tint(const Vec3& tint) {
  Color color = 0;
  for (const double channel : tint.components) color = color << 8 | Color(clamped(channel, 0, 255));
  return color;
}

}  // namespace

double paint_relief(Canvas& canvas, const Box2& frame, const std::function<double(Vec2)>& height_at,
                    double metres_a_pixel, double smoothing) {
  const HeightRaster ground(frame, height_at);
  const double relief = ground.range.max() - ground.range.min();
  if (!(relief > 1e-3 * metres_a_pixel)) return 0;
  const double interval = round_step(relief / 16);
  const int reach = int(clamped(smoothing / metres_a_pixel / 2, 1, 50));
  for (int y = 0; y < ground.height; ++y) {
    const std::span<Color> row = canvas.pixel_row(int(frame.low.y()) + y);
    for (int x = 0; x < ground.width; ++x) {
      const double height = ground.at(x, y);
      if (!std::isfinite(height)) continue;
      const Vec2 slope = ground.slope(x, y, reach) / metres_a_pixel;
      const double light = 0.92 + 0.16 * std::tanh(2 * (slope.x() + slope.y()));
      const double share = (height - ground.range.min()) / relief;
      const Vec3 tint = light * ((1 - share) * lowland_tint + share * upland_tint);
      // A plain that lies at a contour's own height would be all line.
      const double steepness = norm(ground.slope(x, y, 1));
      const bool is_plain =
          std::abs(height - ground.range.min()) < 0.05 * interval || steepness == 0;
      const double pixels_off =
          is_plain ? 1 : std::abs(std::remainder(height, interval)) / steepness;
      const double line = 0.55 * std::max(1 - pixels_off, 0.0);
      row[int(frame.low.x()) + x] = color_of_tint((1 - line) * tint + line * contour_tint);
    }
  }
  return interval;
}

}  // namespace wakeline
