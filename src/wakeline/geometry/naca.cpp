#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "wakeline/geometry/airfoil.hpp"

namespace wakeline {
namespace {

constexpr int naca_edges_a_side = 256;

/// A four-digit section of unit chord (Abbott and von Doenhoff, Theory of Wing Sections).
struct NacaSection {
  double camber, crest, thickness;

  /// The last coefficient is -0.1036 in place of -0.1015, which closes the trailing edge.
  double half_thickness(double x) const {
    const double polynomial = x * (-0.1260 + x * (-0.3516 + x * (0.2843 - 0.1036 * x)));
    return 5 * thickness * (0.2969 * std::sqrt(x) + polynomial);
  }

  /// The point on the upper (`side` = 1) or lower (-1) surface, square to the camber line at `x`.
  Vec2 surface(double x, double side) const {
    const double span = x < crest ? crest : 1 - crest;
    const double past_crest = (x - crest) / span;
    const Vec2 middle{x, camber * (1 - past_crest * past_crest)};
    const Vec2 tangent{1, -2 * camber * past_crest / span};
    return middle + side * half_thickness(x) / norm(tangent) * perpendicular(tangent);
  }
};

NacaSection naca_section(std::string_view digits, const Location& where) {
  if (digits.size() != 4 || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError(where, fmt::format("\"{:.40}\" is not a NACA four-digit section", digits),
                     "give four digits, such as \"2412\", or the path of a coordinate file");
  }
  const auto digit = [digits](std::size_t index) { return digits[index] - '0'; };
  const NacaSection section{digit(0) / 100.0, digit(1) / 10.0, (10 * digit(2) + digit(3)) / 100.0};
  if (section.thickness == 0) {
    throw InputError(where, fmt::format("NACA {} has no thickness", digits),
                     "the last two digits are the thickness in percent of the chord");
  }
  if (section.camber > 0 && section.crest == 0) {
    throw InputError(where, fmt::format("NACA {} has its greatest camber at the nose", digits),
                     "the second digit is that place in tenths of the chord; use 1 to 9");
  }
  return section;
}

}  // namespace

Shape naca_airfoil(std::string_view digits, double chord, const Location& where) {
  const NacaSection section = naca_section(digits, where);
  Ring ring{{1, 0}};
  for (int i = 1 - naca_edges_a_side; i < naca_edges_a_side; ++i) {
    const double x = (1 - std::cos(std::numbers::pi * std::abs(i) / naca_edges_a_side)) / 2;
    ring.push_back(section.surface(x, i < 0 ? 1 : -1));
  }
  for (Vec2& point : ring) point = chord * (point - Vec2{0.25, 0});
  return Shape::polygon({ring});
}

}  // namespace wakeline
