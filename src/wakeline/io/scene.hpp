#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// Triangles that share their corners, in metres. Either side of one may face the eye.
struct SceneMesh {
  enum class Kind {
    body,      ///< its values are Cp
    turbine,   ///< blades, nacelle and tower; it has no values
    disk,      ///< that a rotor sweeps, to be drawn as a veil; it has no values
    ground,    ///< its values are heights
    vortices,  ///< its values are speeds
  };
  using Point = std::array<float, 3>;

  std::string name;
  Kind kind = Kind::body;
  std::vector<Point> points, normals;
  std::vector<float> values;  ///< one for each point, or none
  /// Seen from where the normals point, their corners go anticlockwise.
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

/// What there is to see of a flow in space, at one moment.
struct Scene {
  std::vector<SceneMesh> meshes;
  Box3 domain;
  std::vector<Box3> refinements;  ///< parents before their children
  Box3 framed;                    ///< what a camera should show; it stays the same during a run
  int upward = 2;                 ///< the axis that points up in a picture
  double vortex_level = 0;        ///< the Q of the vortex surfaces, in 1/s²
};

struct SceneOptions {
  /// The most points at which the flow is read, which bounds the cost. The vortex surfaces have
  /// no more triangles than this. With 0, there are none.
  std::ptrdiff_t samples = 4'000'000;
  /// The Q of the vortex surfaces, in 1/s². By default it is worked out from the flow.
  std::optional<double> vortex_level;
  double vortex_factor = 1;  ///< on either
  double least_level = 0;    ///< of one that is worked out; the last frame's keeps a video steady
  /// Where to look for vortices, and what to frame. By default, the bodies and their near wake.
  std::optional<Box3> box;
};

}  // namespace wakeline
