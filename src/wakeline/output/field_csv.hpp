#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wakeline/core/precision.hpp"
#include "wakeline/grid/flow_row.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/output/output_file.hpp"

namespace wakeline {

/// Writes a flow as CSV with a line for each cell: x, y, ux, uy, speed, pressure, vorticity, solid.
/// The flow's values have the digits that `precision` holds.
class FieldCsvWriter {
 public:
  FieldCsvWriter(const std::filesystem::path& path, const Grid2& grid, Precision precision);

  /// Takes every row once, from y = 0 upward.
  void add(const FlowRow& row);
  void finish();

 private:
  template <class Real>
  void write(const FlowRow& row);

  OutputFile file_;
  Grid2 grid_;
  Precision precision_;
  std::vector<std::string> x_texts_;  ///< the same in every row
  std::vector<char> lines_;
};

}  // namespace wakeline
