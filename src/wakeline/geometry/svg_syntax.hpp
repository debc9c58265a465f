#pragma once

#include <string_view>
#include <vector>

#include "wakeline/geometry/contour.hpp"

/// The small languages inside SVG's attributes. Their InputErrors have no location; the caller
/// knows the element.
namespace wakeline::svg {

std::vector<Contour> parse_path(std::string_view text);
std::vector<Contour> parse_points(std::string_view text);
Affine parse_transform(std::string_view text);
Box2 parse_view_box(std::string_view text);
/// The value of the attribute `name` in user units, of which an inch has 96.
double parse_length(std::string_view text, std::string_view name);

}  // namespace wakeline::svg
