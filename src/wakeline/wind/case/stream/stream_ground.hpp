#pragma once

#include "wakeline/wind/case/wind_mesh.hpp"

// What a stream makes of a terrain, so that any map will run.
namespace wakeline::cases {

/// Toward the domain's sides the ground is blended into a plain, over which the wind comes in and
/// wraps around. That lies at the mean height along the inlet, which becomes z = 0.
ColumnValues levelled_at_the_sides(ColumnValues height, const wind::Mesh& mesh);

/// Lets ground that is steeper than 45° along x or y slide down, as scree does. Returns the most
/// that a column has moved.
double ease_cliffs(wind::Mesh& mesh, int rim);

}  // namespace wakeline::cases
