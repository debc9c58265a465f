#pragma once

#include <functional>
#include <string>
#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline::cases {

struct TableForm;
const TableForm& heights_form();

/// How a map lies in the domain: one of its points in both, and its turn about that.
struct MapFrame {
  Vec2 on_map, in_domain;
  double turn = 0;

  Vec2 to_domain(Vec2 point) const { return in_domain + rotated(point - on_map, turn); }
  Vec2 to_map(Vec2 point) const { return on_map + rotated(point - in_domain, -turn); }
};

/// In metres.
struct MapExtent {
  Box<2> covered;
  Vec2 corner;  ///< the south-west one, as the file gives it
  double step;
};

/// The mean height of the ground under a column of any grid over the domain.
using ColumnHeights = std::function<double(const Grid3& grid, const Cell3& column)>;

/// From an ESRI ASCII grid or rows of x, y and z, which must cover `grid`. It and its result throw
/// InputError, naming `file`.
ColumnHeights ground_from_file(std::string_view text, const std::string& file, const Grid3& grid,
                               const std::function<MapFrame(const MapExtent&)>& place,
                               std::vector<std::string>& warnings);

}  // namespace wakeline::cases
