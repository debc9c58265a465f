#pragma once

#include <string>
#include <string_view>

namespace wakeline::svg {

struct Paint {
  /// Equal for colours that look alike: "white", "#rrggbb", or another name.
  std::string colour;
  double opacity = 0;

  /// Editors give an icon's bounding box an opacity of 1 %, to keep it in the file.
  bool is_visible() const { return opacity > 0.02; }
  bool is_opaque() const { return opacity >= 0.98; }
  bool is_white() const { return colour == "white"; }
};

/// A CSS colour in lower case, or "none". Throws InputError, with no location.
Paint parse_colour(std::string_view text);

/// A number or a percentage, brought within 0 to 1. Throws likewise.
double parse_opacity(std::string_view text);

}  // namespace wakeline::svg
