#pragma once

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

/// Throws InputError at `where` unless `points` enclose an area, are at most `max_vertices`, and
/// form an outline that neither crosses nor touches itself. A point may repeat the one before it.
void check_polygon(const Ring& points, const Location& where);

}  // namespace wakeline
