#pragma once

#include <string>
#include <vector>

#include "wakeline/geometry/svg_drawing.hpp"

namespace wakeline::svg {

/// The outline of what `figures` show against the colour `paper`, at about unit size and with y up.
/// Throws InputError, with no file.
std::vector<Ring> body_outline(const std::vector<Figure>& figures, const std::string& paper);

}  // namespace wakeline::svg
