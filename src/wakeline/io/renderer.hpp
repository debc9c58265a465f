#pragma once

#include "wakeline/io/camera.hpp"
#include "wakeline/io/color_scale.hpp"
#include "wakeline/io/scene.hpp"

namespace wakeline {

struct RenderStyle {
  ColorScale cp, speed;
  int samples_a_side;  ///< of a pixel
};

/// Draws the scene's meshes over the `image`. A duct shows its far wall from inside. The pixels do
/// not depend on the `threads`.
void render(const Scene& scene, const Camera& camera, const RenderStyle& style, int threads,
            Image& image);

}  // namespace wakeline
