#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/io/color_scale.hpp"

namespace wakeline {

/// Okabe and Ito's, which the colour-blind can tell apart.
inline constexpr std::array<Color, 7> line_colors{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                                  0xe69f00, 0x56b4e9, 0x000000};
inline Color line_color(std::size_t n) {
  return n < line_colors.size() ? line_colors[n] : 0xb0b7c1;
}

/// Lines over two axes. A point that is not finite leaves a gap.
struct Chart {
  struct Line {
    std::string name;
    std::vector<Vec2> points;
    std::vector<double> errors;  ///< with one for each point, they are marked and get bars
    bool is_joined = true;
    std::vector<std::string> labels;  ///< beside the marked points
    std::vector<Vec2> trend;          ///< a thin curve that is fitted to them
  };
  /// A value with its uncertainty, across the whole chart.
  struct Level {
    double value, uncertainty;
  };

  std::string title, x_label;
  std::vector<Line> lines;
  std::vector<std::string> x_names;   ///< in place of the numbers 0, 1, 2 and so on
  std::optional<double> shaded_from;  ///< along x
  double fitted_from = -INFINITY;     ///< earlier points may leave the frame
  std::string y_label;
  std::optional<Level> level;
};

/// As one PNG picture, with two in a row. They share the first one's legend, and any lines after
/// the seventh are grey.
std::string draw_charts(std::span<const Chart> charts);

}  // namespace wakeline
