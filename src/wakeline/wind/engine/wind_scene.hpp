#pragma once

#include "wakeline/run/field_set.hpp"
#include "wakeline/schema/picture_options.hpp"
#include "wakeline/wind/solver.hpp"

namespace wakeline {

FlowScales flow_scales(const wind::Model& model);

/// These two are as FieldSet has them.
NestedVelocity wind_velocity(const wind::Solver& solver, const Box3& box, std::ptrdiff_t samples);

std::optional<Scene> wind_scene(const wind::Solver& solver, const SceneOptions& options);

}  // namespace wakeline
