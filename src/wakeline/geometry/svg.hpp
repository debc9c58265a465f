#pragma once

#include <string>
#include <string_view>

#include "wakeline/geometry/shape.hpp"

namespace wakeline {

/// The region that the drawing in `text` shows, with y pointing up. Its bounding box is `width`
/// wide and centred on the origin. Throws InputError, naming `file`.
Shape parse_svg(std::string_view text, const std::string& file, double width);

}  // namespace wakeline
