#pragma once

#include "wakeline/wind/model.hpp"

// Whether a turbine has room in the domain, and on the anchor level.
namespace wakeline::wind {

/// A point of a rotor's rim that lies outside the domain once it is moved `ahead` metres upwind,
/// along the ground.
std::optional<Vec3> stray_rim(const Model& model, const turbine::Turbine& turbine, double tilt,
                              double ahead);

/// What a turbine's kernels reach of the domain, as if the ground were flat.
Box3 reach_of(const Model& model, const turbine::Turbine& turbine, double tilt);
/// Whether that lies within one patch of the anchor level, and under no finer one.
bool is_anchored(const Model& model, const Box3& reach);

}  // namespace wakeline::wind
