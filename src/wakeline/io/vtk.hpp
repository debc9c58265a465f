#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <span>
#include "wakeline/core/precision.hpp"
#include "wakeline/grid/patch.hpp"
#include "wakeline/io/field_layer.hpp"
#include "wakeline/io/output_file.hpp"

namespace wakeline {

/// Writes fields as VTK XML, in one pass over their layers. The points are the centres of the cells
/// in `box`: ImageData if they are evenly spaced, and else a StructuredGrid. `as_cells`, they
/// are the cells of the ImageData, as a patch needs.
class VtkWriter {
 public:
  static const char* extension(const CellGrid& grid) { return grid.is_even ? "vti" : "vts"; }

  VtkWriter(const std::filesystem::path& path, CellGrid grid, const Block& box,
            const std::vector<OutputField>& fields, Precision precision, bool as_cells = false);

  void add(const FieldLayer& layer);
  void finish();

 private:
  struct Array {
    std::string name;
    int components = 1;
    int bytes;                  ///< of one number
    std::size_t first, fields;  ///< that it takes of a layer's; further components are zero
    std::uint64_t offset = 0;   ///< in the file, of the bytes that wait
    std::string waiting;

    void add(const std::vector<std::vector<double>>& values);
  };

  void choose_arrays(const std::vector<OutputField>& fields, Precision precision);
  void flush();

  OutputFile file_;
  CellGrid grid_;
  std::vector<Array> arrays_;  ///< an uneven grid's points come first
  std::ptrdiff_t cells_left_;
};

/// The file that lists one file for each patch, by names relative to it. For an even `root` it is
/// VTK's overlapping AMR, which has ImageData alone, and else a multiblock set.
void write_patch_index(const std::filesystem::path& path, const CellGrid& root,
                       std::span<const Patch> patches, std::span<const std::string> files);
inline const char* patch_index_extension(const CellGrid& root) {
  return root.is_even ? "vthb" : "vtm";
}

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
