#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wakeline {

/// 0xRRGGBB, in sRGB.
using Color = std::uint32_t;

/// In rows from the top.
struct Image {
  int width = 0;
  std::vector<Color> pixels;

  int height() const { return int(pixels.size()) / width; }
};

/// The lowest and the highest.
using ValueRange = std::array<double, 2>;

/// The value that a `share` of them stay below. There must be some, and it reorders them.
float quantile_of(std::vector<float>& values, double share);

/// Colours for the values of one field, over a range that a few extremes cannot wash out.
class ColorScale {
 public:
  enum class Kind {
    sequential,  ///< from zero upward
    diverging,   ///< white at zero
  };

  /// In neither palette.
  static constexpr Color not_finite = 0xff00ff;

  /// The range covers at least `share` of the `values`.
  ColorScale(Kind kind, const std::vector<float>& values, double share);
  /// Over a given range, beyond which there may be values.
  ColorScale(Kind kind, const ValueRange& range);
  /// A `size` rounded up, so that the frames of a settled flow tend to share one scale.
  static double round_limit(double size);

  double low() const { return low_; }
  double high() const { return high_; }
  /// Whether some values lie beyond that end, and so share its colour.
  bool clipped_low() const { return clipped_low_; }
  bool clipped_high() const { return clipped_high_; }
  bool has_non_finite() const { return has_non_finite_; }
  void note_non_finite() { has_non_finite_ = true; }

  Color operator()(double value) const {
    if (!std::isfinite(value)) return not_finite;
    const double level = std::clamp((value - low_) * levels_per_unit_, 0.0, levels - 1.0);
    return palette_[static_cast<std::size_t>(level)];
  }

  /// The same, for many at once.
  void paint(std::span<const float> values, std::span<Color> pixels) const;

  /// Whether light marks show better than dark ones on the colour of `value`. The answer changes
  /// only near the ends of the range, so that most lines keep one colour.
  bool is_dark(double value) const {
    const double share = share_of(value);
    return kind_ == Kind::diverging ? std::abs(share - 0.5) > 0.375 : share < 0.85;
  }

 private:
  /// Odd, so that zero lies in the middle of a level.
  static constexpr int levels = 255;

  /// How far along the colours of its kind a value lies.
  double share_of(double value) const;

  Kind kind_;
  std::array<Color, levels + 1> palette_{};  ///< and last, `not_finite`
  double low_ = 0;
  double high_ = 0;
  double levels_per_unit_ = 0;
  bool clipped_low_ = false;
  bool clipped_high_ = false;
  bool has_non_finite_ = false;
};

}  // namespace wakeline
