#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <optional>
#include <vector>

#include "wakeline/geometry/ring.hpp"

/// Owning handles for GEOS's C interface, as of version 3.10. A geometry stays in the thread that
/// made it. A failure is an InputError with no location.
namespace wakeline::geos {

using Geometry = std::shared_ptr<const GEOSGeometry>;

/// An open chain of points. It is a loop only if the last repeats the first.
using Line = std::vector<Vec2>;

/// The calling thread's.
GEOSContextHandle_t context();

/// Takes over what a GEOS function returned.
Geometry owned(GEOSGeometry* result);

Geometry point(Vec2 place);
Geometry line(const Line& points);
Geometry lines(const std::vector<Line>& all);
/// Of three or more points. It may cross itself.
Geometry polygon(const Ring& ring);
Geometry polygons(const std::vector<Geometry>& all);

/// The members of a collection, or else the geometry itself; none is empty.
std::vector<Geometry> parts_of(const Geometry& geometry);
/// The same, without the lines to which slivers may collapse.
std::vector<Geometry> polygons_in(const Geometry& geometry);
/// Of a point or a line.
Line points_of(const Geometry& geometry);
/// Of a polygon: its shell and then its holes, each with the inside on its left.
std::vector<Ring> rings_of(const Geometry& geometry);

/// A place where the polygon crosses or touches itself.
std::optional<Vec2> flaw_in(const Geometry& geometry);
/// The polygons into which a network, whose lines meet only at their ends, divides the plane.
std::vector<Geometry> faces_of(const Geometry& network);

}  // namespace wakeline::geos
