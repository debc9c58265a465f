#include "wakeline/output/vtk.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <pugixml.hpp>
#include <sstream>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t vtk_batch_bytes = std::size_t{256} << 10;

constexpr auto vtk_head = R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <ImageData WholeExtent="{extent}" Origin="{origin} {origin} 0" Spacing="{dx} {dx} {dx}">
    <Piece Extent="{extent}">
      <PointData Scalars="speed" Vectors="velocity">
{arrays}      </PointData>
    </Piece>
  </ImageData>
  <AppendedData encoding="raw">
_)";
constexpr auto vtk_array =
    R"(        <DataArray type="{}" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>
)";
constexpr auto vtk_tail = "\n  </AppendedData>\n</VTKFile>\n";

struct VtkType {
  const char* name;
  std::uint64_t bytes;
};

struct VtkArray {
  const char* name;
  VtkType type;
  int components = 1;
};

/// In the order in which `encode` fills them.
std::array<VtkArray, 5> vtk_arrays(Precision precision) {
  const auto real = precision == Precision::float32 ? VtkType{"Float32", 4} : VtkType{"Float64", 8};
  return {{{"velocity", real, 3},
           {"pressure", real},
           {"vorticity", real},
           {"speed", real},
           {"solid", {"UInt8", 1}}}};
}

/// Appends the bytes of `item(0)` to `item(count - 1)`.
template <class Item>
void append_items(std::vector<char>& bytes, int count, Item item) {
  constexpr std::size_t size = sizeof(item(0));
  const std::size_t start = bytes.size();
  bytes.resize(start + count * size);
  char* out = bytes.data() + start;
  for (int i = 0; i < count; ++i) {
    const auto value = item(i);
    std::memcpy(out + i * size, &value, size);
  }
}

}  // namespace

VtkWriter::VtkWriter(const std::filesystem::path& path, const Grid2& grid, Precision precision)
    : file_(path), grid_(grid), precision_(precision) {
  std::string arrays;
  std::uint64_t offset = 0;
  for (const VtkArray& array : vtk_arrays(precision)) {
    arrays += fmt::format(vtk_array, array.type.name, array.name, array.components, offset);
    const std::uint64_t length = grid.cell_count() * array.components * array.type.bytes;
    blocks_.push_back({offset});
    append_items(blocks_.back().waiting, 1, [&](int) { return length; });
    offset += sizeof(length) + length;
  }
  const std::string extent = fmt::format("0 {} 0 {} 0 0", grid.cells[0] - 1, grid.cells[1] - 1);
  const std::string head =
      fmt::format(vtk_head, fmt::arg("extent", extent), fmt::arg("origin", grid.spacing / 2),
                  fmt::arg("dx", grid.spacing), fmt::arg("arrays", arrays));
  file_.write(head);
  for (Block& block : blocks_) block.offset += head.size();
}

template <class Real>
void VtkWriter::encode(const FlowRow& row) {
  auto block = blocks_.begin();
  const auto next_array = [&](auto item) {
    append_items((block++)->waiting, grid_.cells[0], item);
  };
  const auto real = [](double value) { return static_cast<Real>(value); };
  next_array([&](int x) { return std::array{real(row.ux[x]), real(row.uy[x]), real(0)}; });
  next_array([&](int x) { return real(row.pressure[x]); });
  next_array([&](int x) { return real(row.vorticity[x]); });
  next_array([&](int x) { return real(norm(Vec2{row.ux[x], row.uy[x]})); });
  next_array([&](int x) { return static_cast<std::uint8_t>(row.solid[x] != 0); });
}

void VtkWriter::add(const FlowRow& row) {
  if (precision_ == Precision::float32) {
    encode<float>(row);
  } else {
    encode<double>(row);
  }
  ++rows_;
  if (blocks_.front().waiting.size() >= vtk_batch_bytes) flush();
}

void VtkWriter::flush() {
  for (Block& block : blocks_) {
    file_.write_at(block.offset, {block.waiting.data(), block.waiting.size()});
    block.offset += block.waiting.size();
    block.waiting.clear();
  }
}

void VtkWriter::finish() {
  if (rows_ != grid_.cells[1]) {
    throw Error(
        fmt::format("{} got {} of its {} rows", file_.path().string(), rows_, grid_.cells[1]));
  }
  flush();
  file_.write_at(blocks_.back().offset, vtk_tail);
  file_.close();
}

VtkIndex::VtkIndex(std::filesystem::path path, const std::vector<VtkFrame>& frames)
    : path_(std::move(path)) {
  std::string text = R"(<?xml version="1.0"?>
<VTKFile type="Collection" version="1.0">
  <Collection>
)";
  for (const VtkFrame& frame : frames) text += entry_of(frame);
  append(OutputFile::Mode::replace, text);
}

std::string VtkIndex::entry_of(const VtkFrame& frame) {
  pugi::xml_document document;
  pugi::xml_node data_set = document.append_child("DataSet");
  data_set.append_attribute("timestep") = fmt::format("{}", frame.time).c_str();
  data_set.append_attribute("file") = frame.file.c_str();
  std::ostringstream text;
  data_set.print(text, "  ", pugi::format_default, pugi::encoding_utf8, 2);
  return text.str();
}

void VtkIndex::append(OutputFile::Mode mode, const std::string& text) {
  OutputFile file(path_, mode);
  file.write_at(end_, text + "  </Collection>\n</VTKFile>\n");
  file.close();
  end_ += text.size();
}

}  // namespace wakeline
