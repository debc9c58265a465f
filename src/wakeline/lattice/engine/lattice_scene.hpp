#pragma once

#include "wakeline/lattice/hierarchy.hpp"
#include "wakeline/run/field_set.hpp"

// As FieldSet has them.
namespace wakeline {

NestedVelocity lattice_velocity(const lattice::Hierarchy& solver, const Box3& box,
                                std::ptrdiff_t samples);

std::optional<Scene> lattice_scene(const lattice::Hierarchy& solver,
                                   std::span<const SurfaceMap> surfaces,
                                   const SceneOptions& options);

}  // namespace wakeline
