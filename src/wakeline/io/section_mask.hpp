#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wakeline/geometry/shape.hpp"
#include "wakeline/io/figure.hpp"
#include "wakeline/io/snapshot.hpp"

namespace wakeline {

/// Which pixels of a slice are solid. A mesh's section may be open, doubled or overlapping, so it
/// has no inside to fill. Instead each pixel is like the nearest cell's centre that it can reach
/// without crossing the section, and solid if there is none.
class SectionMask {
 public:
  SectionMask(const Snapshot& flow, const Figure& figure, std::span<const Edge> section);

  /// These are in the canvas's pixels. Each run is one pixel high.
  std::vector<Box2> solid_runs() const;
  /// The parts of the section that have fluid beside them.
  std::vector<Edge> wetted_edges() const;
  /// Those with fluid on both sides.
  std::vector<Edge> sheets() const;

 private:
  enum class Pixel : std::uint8_t { unreached, surface, solid, fluid };

  /// Of a point of the canvas, or the nearest in the plot.
  int pixel_at(Vec2 point) const;
  bool is_near(Vec2 point, Pixel kind, int reach) const;
  void spread_from(std::vector<int> front);

  Vec2 corner_;
  int width_, height_;
  std::vector<Pixel> pixels_;  ///< in rows from the top
  std::vector<Edge> pieces_;   ///< of the section, none longer than a pixel
};

}  // namespace wakeline
