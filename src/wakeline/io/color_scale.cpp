#include "wakeline/io/color_scale.hpp"

#include <span>
#include <utility>

namespace wakeline {
namespace {

/// Viridis (van der Walt & Smith 2015; public domain).
constexpr std::array<Color, 11> sequential_stops{0x440154, 0x482475, 0x414487, 0x355f8d,
                                                 0x2a788e, 0x21918c, 0x22a884, 0x44bf70,
                                                 0x7ad151, 0xbddf26, 0xfde725};
/// Blue to red, in equal steps of Oklab lightness on both sides.
constexpr std::array<Color, 13> diverging_stops{0x1a3575, 0x1454a5, 0x1d77c5, 0x449bda, 0x7abee6,
                                                0xb8dcee, 0xf8f8f8, 0xf0ceb8, 0xe9a17c, 0xdf6f47,
                                                0xc83c25, 0xa01722, 0x6e0b22};

Color between_stops(std::span<const Color> stops, double share) {
  const double place = share * static_cast<double>(stops.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  Color color = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = std::lerp(stops[first] >> shift & 0xff, stops[first + 1] >> shift & 0xff,
                                     place - static_cast<double>(first));
    color |= static_cast<Color>(std::lround(channel)) << shift;
  }
  return color;
}

/// The size that `share` of the notable `sizes` stay below. Quiet fluid does not count, or a wake
/// would saturate in a wide domain.
double notable_size(std::vector<float> sizes, double share) {
  std::erase(sizes, 0.0F);
  if (sizes.empty()) return 1;
  const float quiet = 0.02F * quantile_of(sizes, 0.999);
  std::erase_if(sizes, [&](float size) { return size < quiet; });
  const double largest = *std::max_element(sizes.begin(), sizes.end());
  const double size = quantile_of(sizes, share);
  // Clipping is not worth a slight gain in contrast.
  return largest < 1.25 * size ? largest : size;
}

ValueRange range_for(ColorScale::Kind kind, const std::vector<float>& values, double share) {
  std::vector<float> sizes;
  for (const float value : values) {
    if (std::isfinite(value)) sizes.push_back(std::abs(value));
  }
  const double high = ColorScale::round_limit(notable_size(std::move(sizes), share));
  return {kind == ColorScale::Kind::diverging ? -high : 0, high};
}

}  // namespace

float quantile_of(std::vector<float>& values, double share) {
  const auto nth = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

double ColorScale::round_limit(double size) {
  const double decade = std::pow(10.0, std::floor(std::log10(size)));
  for (const double digits : {1.0, 1.2, 1.5, 1.8, 2.0, 2.5, 3.0, 3.5, 4.0, 5.0, 6.0, 8.0}) {
    if (digits * decade >= 0.999 * size) return digits * decade;
  }
  return 10 * decade;
}

ColorScale::ColorScale(Kind kind, const ValueRange& range)
    : kind_(kind),
      low_(range[0]),
      high_(range[1]),
      levels_per_unit_(levels / (high_ - low_)),
      clipped_low_(kind == Kind::diverging || low_ != 0),
      clipped_high_(true) {
  const auto stops =
      kind == Kind::diverging ? std::span<const Color>(diverging_stops) : sequential_stops;
  palette_.back() = not_finite;
  for (int level = 0; level < levels; ++level)
    palette_[level] =
        between_stops(stops, share_of(std::lerp(low_, high_, level / (levels - 1.0))));
}

ColorScale::ColorScale(Kind kind, const std::vector<float>& values, double share)
    : ColorScale(kind, range_for(kind, values, share)) {
  clipped_low_ = clipped_high_ = false;
  for (const float value : values) {
    if (!std::isfinite(value)) {
      has_non_finite_ = true;
      continue;
    }
    clipped_low_ = clipped_low_ || value < low_ - 0.5 / levels_per_unit_;
    clipped_high_ = clipped_high_ || value > high_ + 0.5 / levels_per_unit_;
  }
}

void ColorScale::paint(std::span<const float> values, std::span<Color> pixels) const {
  // In two passes, of which the first is in vectors.
  const auto low = float(low_), per_unit = float(levels_per_unit_);
  std::ranges::transform(values, pixels.begin(), [&](float value) {
    const float level = std::min(std::max(0.0F, (value - low) * per_unit), levels - 1.0F);
    return Color(int(std::isfinite(value) ? level : levels));
  });
  for (Color& pixel : pixels) pixel = palette_[pixel];
}

double ColorScale::share_of(double value) const {
  if (kind_ == Kind::diverging && low_ < 0 && high_ > 0)
    return 0.5 + 0.5 * value / (value < 0 ? -low_ : high_);
  return (value - low_) / (high_ - low_);
}

}  // namespace wakeline
