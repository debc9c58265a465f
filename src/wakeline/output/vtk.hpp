#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "wakeline/core/precision.hpp"
#include "wakeline/grid/flow_row.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/output/output_file.hpp"

namespace wakeline {

/// Writes a flow as VTK XML ImageData (.vti), in one pass over its rows. The points are the cell
/// centres, and carry velocity, pressure, vorticity, speed and solid.
class VtkWriter {
 public:
  VtkWriter(const std::filesystem::path& path, const Grid2& grid, Precision precision);

  /// Takes every row once, from y = 0 upward.
  void add(const FlowRow& row);
  void finish();

 private:
  /// One array of the file: the bytes that wait to be written, and where they go.
  struct Block {
    std::uint64_t offset = 0;
    std::vector<char> waiting;
  };

  template <class Real>
  void encode(const FlowRow& row);
  void flush();

  OutputFile file_;
  Grid2 grid_;
  Precision precision_;
  std::vector<Block> blocks_;
  int rows_ = 0;
};

struct VtkFrame {
  double time = 0;
  std::string file;  ///< relative to the index
};

/// The .pvd file with which ParaView plays the frames in time. It is whole after every call.
class VtkIndex {
 public:
  VtkIndex(std::filesystem::path path, const std::vector<VtkFrame>& frames);

  void add(const VtkFrame& frame) { append(OutputFile::Mode::update, entry_of(frame)); }

 private:
  static std::string entry_of(const VtkFrame& frame);
  void append(OutputFile::Mode mode, const std::string& text);

  std::filesystem::path path_;
  std::uint64_t end_ = 0;  ///< of the entries, where the closing tags start
};

}  // namespace wakeline
