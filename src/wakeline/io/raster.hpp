#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace wakeline {

/// A point in a raster of samples, with y downward. Its place is in whole steps, so that triangles
/// which share an edge leave no gap.
struct RasterPoint {
  static constexpr int step_bits = 5, steps = 1 << step_bits;

  /// In samples from the top left corner.
  static RasterPoint at(double x, double y, double nearness) {
    static constexpr double furthest = 1 << 28;
    const auto snapped = [](double place) {
      return std::int32_t(std::min(furthest, std::max(-furthest, (place - 0.5) * steps)));
    };
    return {snapped(x), snapped(y), float(nearness)};
  }

  std::int32_t x, y;  ///< from the middle of the first sample
  float nearness;     ///< greater toward the eye, and linear across the raster
};

/// Twice the area, if the corners go anticlockwise as they are seen.
constexpr std::int64_t facing_area(const RasterPoint& a, const RasterPoint& b,
                                   const RasterPoint& c) {
  return std::int64_t(b.y - a.y) * (c.x - a.x) - std::int64_t(b.x - a.x) * (c.y - a.y);
}

/// The first sample along an axis that a triangle may cover, and the last, from `low` to `high`.
constexpr std::array<int, 2> samples_between(int a, int b, int c, int low, int high) {
  return {std::max((std::min({a, b, c}) + RasterPoint::steps - 1) >> RasterPoint::step_bits, low),
          std::min(std::max({a, b, c}) >> RasterPoint::step_bits, high)};
}

/// Calls `visit(x, y, nearness)` at each sample that a triangle covers, if it faces the eye, in the
/// `rows` from the first to the last.
template <class Visit>
void rasterise(const RasterPoint& a, const RasterPoint& b, const RasterPoint& c, int width,
               const std::array<int, 2>& rows, const Visit& visit) {
  const auto [left, right] = samples_between(a.x, b.x, c.x, 0, width - 1);
  const auto [top, bottom] = samples_between(a.y, b.y, c.y, rows[0], rows[1]);
  if (left > right || top > bottom) return;
  const std::int64_t area = facing_area(a, b, c);
  if (area <= 0) return;
  const float to_b = (b.nearness - a.nearness) / float(area),
              to_c = (c.nearness - a.nearness) / float(area);
  const std::int64_t b_step = std::int64_t(a.y - c.y) * RasterPoint::steps,
                     c_step = std::int64_t(b.y - a.y) * RasterPoint::steps;
  for (int y = top; y <= bottom; ++y) {
    const RasterPoint first{left * RasterPoint::steps, y * RasterPoint::steps, 0};
    std::int64_t of_b = facing_area(a, first, c), of_c = facing_area(a, b, first);
    for (int x = left; x <= right; ++x, of_b += b_step, of_c += c_step) {
      if ((of_b | of_c | (area - of_b - of_c)) >= 0)
        visit(x, y, a.nearness + to_b * float(of_b) + to_c * float(of_c));
    }
  }
}

}  // namespace wakeline
