#pragma once

#include <vector>

#include "wakeline/geometry/overlay.hpp"

namespace wakeline {

/// Stroked lines, in units of the drawing's size.
struct LineWork {
  std::vector<geos::Line> thin;  ///< these only mark edges, so small gaps in them are bridged
  std::vector<geos::Line> wide;
  double thin_width = 0;  ///< of the widest thin line
};

struct Enclosure {
  Area area;
  std::vector<geos::Line> ajar;  ///< thin lines that nearly close, and may be outlines or walls
};

/// What the lines enclose once their pieces are joined, in any order and direction. An outline
/// inside another is a hole.
Enclosure enclosed_by(const LineWork& work, Overlay& overlay);

}  // namespace wakeline
