#pragma once

#include "wakeline/run/field_set.hpp"
#include "wakeline/wind/solver.hpp"

// As FieldSet has them.
namespace wakeline {

NestedVelocity wind_velocity(const wind::Solver& solver, const Box3& box, std::ptrdiff_t samples);

std::optional<Scene> wind_scene(const wind::Solver& solver, const SceneOptions& options);

/// That of the eddies to be shown: the first rotor's diameter, or a part of the domain's height.
double pictured_length(const wind::Model& model);

}  // namespace wakeline
