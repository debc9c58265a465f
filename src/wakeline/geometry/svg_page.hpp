#pragma once

#include <string>

#include "wakeline/geometry/svg_drawing.hpp"

namespace wakeline::svg {

/// Removes the page's background from `drawing`, and returns the colour that is not solid, if there
/// is one. Throws InputError, with a line but no file, if the drawing can be read in two ways.
std::string take_background(Drawing& drawing);

/// Whether `ring` is a rectangle along the axes.
bool is_upright_rectangle(const Ring& ring);

/// Whether `inner` lies in `outer`, and is at least `margin` from its edges.
bool surrounds(const Box2& outer, const Box2& inner, double margin);

}  // namespace wakeline::svg
