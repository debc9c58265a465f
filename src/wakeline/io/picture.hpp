#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/shape.hpp"
#include "wakeline/io/color_scale.hpp"
#include "wakeline/io/snapshot.hpp"

namespace wakeline {

struct PicturedBody {
  Shape shape;
  bool hollow = false;  ///< the fluid is inside
};

/// In pixels.
struct PageSize {
  std::optional<Cell2> exactly;
  int long_side = 1600;  ///< of one that takes the shape of what it shows
};

/// What to show of a flow.
struct Picture {
  std::string title;
  double time = 0;              ///< seconds
  std::string field = "speed";  ///< speed, ux, uy, pressure or vorticity; of a slice, uz too
  std::vector<PicturedBody> bodies;
  bool streamlines = false;
  std::vector<Vec2> tracers;
  char upward = 'y', across = 'x';  ///< the names of the flow's second axis, and of its first
  std::vector<Edge> section;        ///< where a slice cuts the surfaces of solids, in any order
  Vec2 origin;  ///< where the corner of the flow lies, from which all the above is measured
  std::vector<Vec2> streaks;        ///< the particles of streaklines
  std::optional<ValueRange> range;  ///< of the colours; by default, it is fitted to the flow
  PageSize page;
};

/// The size that a `share` of the flow's values stay below.
double common_size(const Snapshot& flow, const Picture& picture, double share);

/// The flow, with axes and a colour bar.
Image draw_picture(const Snapshot& flow, const Picture& picture);

void write_png(const std::filesystem::path& path, Image image);

}  // namespace wakeline
