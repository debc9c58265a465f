#pragma once

#include "wakeline/lattice/hierarchy.hpp"
#include "wakeline/run/field_set.hpp"
#include "wakeline/schema/picture_options.hpp"

namespace wakeline {

FlowScales flow_scales(const lattice::Model& model);

/// These two are as FieldSet has them.
NestedVelocity lattice_velocity(const lattice::Hierarchy& solver, const Box3& box,
                                std::ptrdiff_t samples);

std::optional<Scene> lattice_scene(const lattice::Hierarchy& solver,
                                   std::span<const SurfaceMap> surfaces,
                                   const SceneOptions& options);

}  // namespace wakeline
