#pragma once

#include <vector>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

/// Which winding numbers are inside.
enum class FillRule { nonzero, even_odd };

/// A region whose rings may cross themselves and each other.
struct Fill {
  std::vector<Ring> rings;
  FillRule rule = FillRule::nonzero;
};

/// The outline of the union of `fills`: rings that do not cross, with the inside on their left.
/// Points move by up to 1e-11 of the largest coordinate, so that parts which abut to rounding fuse.
/// Throws InputError at `where` past `max_vertices` or `max_merge_steps`.
std::vector<Ring> merged_outline(const std::vector<Fill>& fills, const Location& where);

}  // namespace wakeline
