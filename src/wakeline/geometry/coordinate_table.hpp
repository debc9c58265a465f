#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

struct CoordinateRow {
  Vec2 point;
  int line = 0;
};

/// The rows of x and y in `text`, without the titles above them, the notes below, or comments.
/// Throws InputError, naming `file`, for a row that should be a point and is not.
std::vector<CoordinateRow> parse_coordinate_table(std::string_view text, const std::string& file);

}  // namespace wakeline
