#pragma once

#include <span>
#include <string>
#include <vector>

#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"
#include "wakeline/studio/scene_frame.hpp"

namespace wakeline::studio {

/// The scene of a flow in space that a page wants. A factor of zero asks for none.
struct SceneView {
  std::int64_t samples = 0;
  double vortex_factor = 0;

  bool operator==(const SceneView&) const = default;
};

/// What a page wants to see. Its members are words that start at zero, so that ranks can combine
/// it.
struct View {
  Box2 region;          ///< in metres, in the plane of the picture
  Vec2 samples;         ///< at most, across that region
  double position = 0;  ///< of a wind slice
  std::int64_t normal = 0;
  std::int64_t is_picture = 0;  ///< the water as it is lit, and not its fields
  SceneView scene;

  static View from(const Command& command);
  bool operator==(const View& other) const;
  Cut cut() const { return {int(normal), position}; }
  Window window(const Grid2& grid) const;
};

/// What a frame shows: the fields at the cells of a window, or the makings of the picture.
struct Samples {
  /// Every rank must call it; only the root's have values.
  static Samples of(const Engine& engine, const View& view);

  Grid2 grid;
  Window window;
  std::vector<SampledField> fields;
  std::optional<ShaderInputs> picture;
};

/// A frame, little-endian: the header's length in four bytes, the header as JSON padded to a
/// multiple of eight, the `history`, any `scene`, then the fields as 16-bit levels between the ends
/// that the header gives (the highest level is a solid), or the picture's textures as blue, green,
/// red and alpha bytes.
std::string pack_frame(Json header, std::span<const double> history, const Samples& samples,
                       const PackedScene* scene);

}  // namespace wakeline::studio
