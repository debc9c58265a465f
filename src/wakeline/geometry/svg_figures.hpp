#pragma once

#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "wakeline/geometry/contour.hpp"

namespace wakeline::svg {

/// The point in two of the element's attributes; a missing one is 0.
Vec2 position_of(pugi::xml_node element, const char* x, const char* y);

/// What a path or basic shape outlines, in its own frame; nothing for any other element. Throws
/// InputError, with no location.
std::vector<Contour> contours_of(pugi::xml_node element, std::string_view tag);

}  // namespace wakeline::svg
