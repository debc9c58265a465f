#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "wakeline/io/digest.hpp"

namespace wakeline {

/// A CSV table of numbers, each in the shortest form that reads back exactly. Rows wait in a small
/// buffer and no file stays open, so a run may have thousands of these.
class SeriesWriter {
 public:
  /// Creates the file with its header row. `columns` are plain identifiers.
  SeriesWriter(std::filesystem::path path, const std::vector<std::string>& columns);
  /// Goes on from the start of the file that `kept` is of, and drops the rest.
  SeriesWriter(std::filesystem::path path, std::size_t columns, Digest kept);

  const std::filesystem::path& path() const { return path_; }
  std::size_t columns() const { return columns_; }
  const Digest& written() const { return written_; }

  /// `row` has one value for each column.
  void add(std::span<const double> row);
  /// A row that is text already, with its end. It is no longer than one of numbers can be.
  void add_line(std::string_view line);
  /// Writes the rows that are waiting. The destructor does not, as it could not report a failure.
  void flush();

 private:
  std::filesystem::path path_;
  std::size_t columns_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
  Digest written_;
};

}  // namespace wakeline
