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

/// Writes the .pvd file with which ParaView plays the frames in time.
void write_vtk_index(const std::filesystem::path& path, const std::vector<VtkFrame>& frames);

}  // namespace wakeline
