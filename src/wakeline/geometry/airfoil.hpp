#pragma once

#include <string>
#include <string_view>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/shape.hpp"

namespace wakeline {

// Airfoils have the nose towards -x and their origin at the quarter chord.

/// A NACA four-digit section with a sharp trailing edge. Throws InputError at `where` if `digits`
/// does not name one.
Shape naca_airfoil(std::string_view digits, double chord, const Location& where);

/// The section in the `text` of a Selig or Lednicer file. Throws InputError, naming `file`.
Shape parse_airfoil(std::string_view text, const std::string& file, double chord);

}  // namespace wakeline
