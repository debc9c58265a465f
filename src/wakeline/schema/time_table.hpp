#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/geometry/rigid.hpp"

namespace wakeline::cases {

/// A body's path as a CSV file gives it.
struct TimeTable {
  std::vector<double> times;  ///< two or more, rising
  /// By Dof, in metres and radians. Empty for one that the file lacks.
  std::array<std::vector<double>, Dof::measured> columns;
  int first_line = 0, last_line = 0;  ///< of its rows
  std::vector<std::string> warnings;

  /// Whether this has the rows of `earlier`, and others only after them.
  bool extends(const TimeTable& earlier) const;
};

struct TableForm;
const TableForm& time_form();

/// Throws InputError, naming `file`. A table that `has_run` is not refused for a column that its
/// run left unread.
TimeTable parse_time_table(std::string_view text, const std::string& file, int dimensions = 2,
                           bool has_run = false);

}  // namespace wakeline::cases
