#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wakeline/core/precision.hpp"
#include "wakeline/io/field_layer.hpp"
#include "wakeline/io/output_file.hpp"

namespace wakeline {

/// Writes the fields of a plane grid as CSV, with a line for each cell: x, y and then the fields,
/// which have the digits that `precision` holds.
class FieldCsvWriter {
 public:
  FieldCsvWriter(const std::filesystem::path& path, CellGrid grid,
                 const std::vector<OutputField>& fields, Precision precision);

  /// A whole row.
  void add(const FieldLayer& layer);
  void finish() { file_.close(); }

 private:
  void add_line(const FieldLayer& row, const Cell3& first);

  OutputFile file_;
  CellGrid grid_;
  Precision precision_;
  std::vector<std::string> x_texts_;  ///< the same in every row
  std::vector<char> lines_;
};

}  // namespace wakeline
