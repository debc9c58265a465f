#pragma once

#include "wakeline/io/picture.hpp"
#include "wakeline/io/scene.hpp"

namespace wakeline {

/// How to show a scene.
struct ScenePicture {
  std::string title;
  double time = 0;  ///< seconds
  /// Of the colours; by default, each is fitted to its meshes.
  std::optional<ValueRange> cp_range, speed_range;
  std::optional<Vec3> toward_camera;  ///< by default, from beside, above and a little upstream
  std::vector<Vec3> streaks;          ///< the particles of streaklines
  PageSize page;
  /// The camera then holds all that the scene frames, and else closes in on what is there.
  bool holds_still = false;
  int samples_a_side = 3;  ///< of a pixel, up to 4
};

/// The bodies among their vortices, with a heading and colour bars.
Image draw_scene(Scene scene, const ScenePicture& picture, int threads);

}  // namespace wakeline
