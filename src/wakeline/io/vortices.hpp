#pragma once

#include "wakeline/io/nested_velocity.hpp"
#include "wakeline/io/scene.hpp"

namespace wakeline {

/// Adds the surfaces on which the Q-criterion (Hunt, Wray & Moin 1988) has one level, within the
/// box that the scene frames. `rate` is the flow's reference speed over its reference length.
void add_vortices(Scene& scene, const NestedVelocity& flow, const SceneOptions& options,
                  double rate, int threads);

}  // namespace wakeline
