#pragma once

#include "wakeline/geometry/mesh.hpp"

namespace wakeline {

/// The same surface to within about `tolerance`, in as few triangles as collapsing edges leaves
/// (Garland & Heckbert 1997). It opens no hole, and keeps the rims of those that there are.
Mesh decimated(const Mesh& mesh, double tolerance);

}  // namespace wakeline
