#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "wakeline/geometry/solid.hpp"

namespace wakeline {

/// A small, nearly flat piece of one side of a surface.
struct Panel {
  Vec3 at;
  Vec3 area;  ///< along its normal. Over a closed surface these add up to zero.
  /// A point of it that is just off the true surface, on the side that it faces.
  Vec3 lookout;
  Vec3 corner;   ///< where its triangles meet, which keeps a solid's edges sharp
  double s = 0;  ///< along an outline
};

struct Panelling {
  std::vector<Panel> panels;
  /// Of a solid. Their corners go anticlockwise about the panels' normals.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// Of an outline: where each ring's panels end.
  std::vector<std::uint32_t> ring_ends;
};

/// Panels at most `size` long, and shorter where the outline bends. Each ring starts at its
/// farthest point against `downstream`, and has the fluid on its left.
Panelling panels_along(const Shape& outline, bool is_hollow, double size, Vec2 downstream);

/// Panels of about `size` within a region, however large or small the solid's own facets are. A
/// mesh does not say which of its sides is wet, so each piece has a panel for both.
Panelling panels_over(const Solid& solid, const Box3& region, double size);

}  // namespace wakeline
