#pragma once

#include "wakeline/io/nested_velocity.hpp"
#include "wakeline/io/scene.hpp"

namespace wakeline {

struct VortexScales {
  double rate;            ///< the flow's reference speed over its reference length
  double wall_layer = 0;  ///< the thickness of the bodies' boundary layers
};

/// Adds the surfaces on which the Q-criterion (Hunt, Wray & Moin 1988) has one level, within the
/// box that the scene frames and outside the boundary layers of the bodies that it has.
void add_vortices(Scene& scene, const NestedVelocity& flow, const SceneOptions& options,
                  const VortexScales& scales, int threads);

}  // namespace wakeline
