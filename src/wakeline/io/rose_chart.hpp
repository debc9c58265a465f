#pragma once

#include "wakeline/io/chart.hpp"

namespace wakeline {

/// Values by compass direction. A point's x is in degrees clockwise from the north, rising from 0
/// to under 360.
struct RoseChart {
  std::string title;
  std::vector<Chart::Line> lines;  ///< their names and points
  /// Shares that are shaded behind the lines, to a scale of their own.
  std::vector<Vec2> petals;
  double petal_width = 0;  ///< in degrees
  std::string petal_name;
};

/// As a PNG picture, with north up. Its values are fractions, and are marked in per cent.
std::string draw_rose(const RoseChart& rose);

}  // namespace wakeline
