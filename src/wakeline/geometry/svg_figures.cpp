#include "wakeline/geometry/svg_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/svg_syntax.hpp"

namespace wakeline::svg {
namespace {

std::optional<double> length_of(pugi::xml_node element, const char* name) {
  const std::string_view text = element.attribute(name).value();
  if (text.empty() || text == "auto") return std::nullopt;
  return parse_length(text, name);
}

std::optional<double> extent_of(pugi::xml_node element, const char* name) {
  const std::optional<double> extent = length_of(element, name);
  if (extent.value_or(0) < 0) {
    throw InputError({}, fmt::format("the attribute {} is negative", name), "make it positive");
  }
  return extent;
}

/// A missing radius equals the other.
Vec2 radii_of(pugi::xml_node element) {
  const std::optional<double> x = extent_of(element, "rx");
  const std::optional<double> y = extent_of(element, "ry");
  return {x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
}

std::vector<Contour> ellipse_contours(pugi::xml_node element, Vec2 radii) {
  if (radii.x() == 0 || radii.y() == 0) return {};
  Contour contour({1, 0});
  for (const Vec2 to : {Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}, Vec2{1, 0}}) {
    contour.arc_to({.radii = {1, 1}}, to);
  }
  contour.transform(Affine::shift(position_of(element, "cx", "cy")) * Affine::scale(radii));
  return {contour};
}

std::vector<Contour> rectangle_contours(pugi::xml_node element) {
  const double width = extent_of(element, "width").value_or(0);
  const double height = extent_of(element, "height").value_or(0);
  if (width == 0 || height == 0) return {};
  const Vec2 radii = radii_of(element);
  const bool is_rounded = radii.x() > 0 && radii.y() > 0;
  const double x = is_rounded ? std::min(radii.x(), width / 2) : 0;
  const double y = is_rounded ? std::min(radii.y(), height / 2) : 0;

  Contour contour({x, 0});
  const auto side_and_corner = [&](Vec2 side_end, Vec2 corner_end) {
    contour.line_to(side_end);
    contour.arc_to({.radii = {x, y}}, corner_end);
  };
  side_and_corner({width - x, 0}, {width, y});
  side_and_corner({width, height - y}, {width - x, height});
  side_and_corner({x, height}, {0, height - y});
  side_and_corner({0, y}, {x, 0});
  contour.close();
  contour.transform(Affine::shift(position_of(element, "x", "y")));
  return {contour};
}

}  // namespace

Vec2 position_of(pugi::xml_node element, const char* x, const char* y) {
  return {length_of(element, x).value_or(0), length_of(element, y).value_or(0)};
}

std::vector<Contour> contours_of(pugi::xml_node element, std::string_view tag) {
  if (tag == "path") return parse_path(element.attribute("d").value());
  if (tag == "polygon" || tag == "polyline") {
    std::vector<Contour> contours = parse_points(element.attribute("points").value());
    if (tag == "polygon" && !contours.empty()) contours.front().close();
    return contours;
  }
  if (tag == "line") {
    Contour contour(position_of(element, "x1", "y1"));
    contour.line_to(position_of(element, "x2", "y2"));
    return {contour};
  }
  if (tag == "rect") return rectangle_contours(element);
  if (tag == "ellipse") return ellipse_contours(element, radii_of(element));
  if (tag == "circle") {
    const double radius = extent_of(element, "r").value_or(0);
    return ellipse_contours(element, {radius, radius});
  }
  return {};
}

}  // namespace wakeline::svg
