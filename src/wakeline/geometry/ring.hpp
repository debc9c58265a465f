#pragma once

#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// A closed chain of points; the last is joined to the first.
using Ring = std::vector<Vec2>;

/// Positive if the ring runs anticlockwise.
double signed_area(const Ring& ring);

/// The smallest box around the points, of which there must be some.
Box2 bounds_of(const Ring& ring);
Box2 bounds_of(const std::vector<Ring>& rings);

/// Of points that do not all lie on a line.
Ring convex_hull(const std::vector<Vec2>& points);

/// The same ring with no edge of zero length.
Ring without_repeats(Ring ring);

}  // namespace wakeline
