#include "wakeline/io/vtk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstddef>
#include <cstring>
#include <pugixml.hpp>
#include <span>
#include <sstream>
#include <utility>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t vtk_batch_bytes = std::size_t{256} << 10;

constexpr auto vtk_head = R"(<?xml version="1.0"?>
<VTKFile type="{kind}" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <{kind} WholeExtent="{extent}"{spacing}>
    <Piece Extent="{extent}">
{points}      <{data}{active}>
{arrays}      </{data}>
    </Piece>
  </{kind}>
  <AppendedData encoding="raw">
_)";
constexpr auto vtk_array =
    R"(        <DataArray type="{}{}" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>
)";
constexpr auto vtk_tail = "\n  </AppendedData>\n</VTKFile>\n";

template <class Stored>
void scatter(const std::vector<double>& values, char* out, std::size_t stride) {
  for (std::size_t n = 0; n < values.size(); ++n) {
    const auto value = static_cast<Stored>(values[n]);
    std::memcpy(out + n * stride, &value, sizeof(value));
  }
}

/// `spacing` is the root's, along each axis.
void list_by_level(pugi::xml_node amr, const Vec3& spacing, std::span<const Patch> patches,
                   std::span<const std::string> files) {
  const Grid3& root = patches.front().grid;
  const bool is_plane = dimensions_of(root) == 2;
  const auto set = [](pugi::xml_node node, const char* name, const auto& values) {
    node.append_attribute(name) = fmt::format("{}", fmt::join(values, " ")).c_str();
  };
  set(amr, "origin", root.origin.components);
  amr.append_attribute("grid_description") = is_plane ? "XY" : "XYZ";
  pugi::xml_node block;
  for (int n = 0, index = 0; n < std::ssize(patches); ++n) {
    const int level = patches[n].level;
    if (n == 0 || level != patches[n - 1].level) {
      block = amr.append_child("Block");
      block.append_attribute("level") = level;
      set(block, "spacing", (std::ldexp(1, -level) * spacing).components);
      index = 0;
    }
    const Block cells = cells_around(refined(root, level), patches[n].grid.bounds());
    pugi::xml_node data_set = block.append_child("DataSet");
    data_set.append_attribute("index") = index++;
    set(data_set, "amr_box",
        std::array{cells.low[0], cells.high[0] - 1, cells.low[1], cells.high[1] - 1, cells.low[2],
                   is_plane ? -1 : cells.high[2] - 1});
    data_set.append_attribute("file") = files[n].c_str();
  }
}

void list_as_blocks(pugi::xml_node blocks, std::span<const Patch> patches,
                    std::span<const std::string> files) {
  for (int n = 0; n < std::ssize(patches); ++n) {
    pugi::xml_node data_set = blocks.append_child("DataSet");
    data_set.append_attribute("index") = n;
    data_set.append_attribute("name") =
        fmt::format("patch {}, level {}", n, patches[n].level).c_str();
    data_set.append_attribute("file") = files[n].c_str();
  }
}

}  // namespace

void VtkWriter::choose_arrays(const std::vector<OutputField>& fields, Precision precision) {
  const int real = precision == Precision::float32 ? 4 : 8;
  if (!grid_.is_even) arrays_.push_back({"points", 3, real, 0, 3});
  for (std::size_t n = 0; n < fields.size(); ++n) {
    const OutputField& field = fields[n];
    if (field.vector.empty()) {
      arrays_.push_back({field.name, 1, field.kind == OutputField::Kind::mask ? 1 : real, n, 1});
    } else if (n > 0 && field.vector == fields[n - 1].vector) {
      ++arrays_.back().fields;
    } else {
      arrays_.push_back({field.vector, 3, real, n, 1});
    }
  }
}

VtkWriter::VtkWriter(const std::filesystem::path& path, CellGrid grid, const Block& box,
                     const std::vector<OutputField>& fields, Precision precision, bool as_cells)
    : file_(path), grid_(std::move(grid)), cells_left_(box.count()) {
  choose_arrays(fields, precision);
  std::string points, values, active;
  std::uint64_t offset = 0;
  for (Array& array : arrays_) {
    const std::string line = fmt::format(vtk_array, array.bytes == 1 ? "UInt" : "Float",
                                         8 * array.bytes, array.name, array.components, offset);
    const char* role = array.components == 1 ? " Scalars=" : " Vectors=";
    if (!grid_.is_even && offset == 0) {
      points = "      <Points>\n" + line + "      </Points>\n";
    } else {
      values += line;
      if (active.find(role) == std::string::npos)
        active += fmt::format("{}\"{}\"", role, array.name);
    }
    const std::uint64_t length = box.count() * array.components * array.bytes;
    array.waiting.assign(reinterpret_cast<const char*>(&length), sizeof(length));
    array.offset = std::exchange(offset, offset + sizeof(length) + length);
  }
  Vec3 origin = grid_.center({0, 0, 0});
  Cell3 last = offset_by(box.high, {1, 1, 1}, -1);
  for (int axis = 0; axis < grid_.dimensions && as_cells; ++axis) {
    origin[axis] -= grid_.spacing[axis] / 2;
    ++last[axis];
  }
  const std::string spacing =
      fmt::format(R"( Origin="{}" Spacing="{}")", fmt::join(origin.components, " "),
                  fmt::join(grid_.spacing.components, " "));
  const std::string head =
      fmt::format(vtk_head, fmt::arg("kind", grid_.is_even ? "ImageData" : "StructuredGrid"),
                  fmt::arg("extent", fmt::format("{} {} {} {} {} {}", box.low[0], last[0],
                                                 box.low[1], last[1], box.low[2], last[2])),
                  fmt::arg("data", as_cells ? "CellData" : "PointData"),
                  fmt::arg("spacing", grid_.is_even ? spacing : ""), fmt::arg("points", points),
                  fmt::arg("active", active), fmt::arg("arrays", values));
  file_.write(head);
  for (Array& array : arrays_) array.offset += head.size();
}

void VtkWriter::Array::add(const std::vector<std::vector<double>>& values) {
  const std::size_t start = waiting.size(), stride = std::size_t(components) * bytes;
  waiting.resize(start + values[first].size() * stride);
  const auto put = bytes == 1   ? scatter<std::uint8_t>
                   : bytes == 4 ? scatter<float>
                                : scatter<double>;
  for (std::size_t n = 0; n < fields; ++n)
    put(values[first + n], &waiting[start + n * bytes], stride);
}

void VtkWriter::add(const FieldLayer& layer) {
  if (!grid_.is_even) {
    std::vector<std::vector<double>> coordinates(3);
    layer.cells.for_each([&](const Cell3& cell) {
      const Vec3 center = grid_.center(cell);
      for (int axis = 0; axis < 3; ++axis) coordinates[axis].push_back(center[axis]);
    });
    arrays_.front().add(coordinates);
  }
  for (Array& array : std::span(arrays_).subspan(grid_.is_even ? 0 : 1)) array.add(layer.values);
  cells_left_ -= layer.cells.count();
  if (arrays_.front().waiting.size() >= vtk_batch_bytes) flush();
}

void VtkWriter::flush() {
  for (Array& array : arrays_) {
    file_.write_at(array.offset, array.waiting);
    array.offset += array.waiting.size();
    array.waiting.clear();
  }
}

void VtkWriter::finish() {
  if (cells_left_ != 0)
    throw Error(fmt::format("{} lacks {} of its cells", file_.path().string(), cells_left_));
  flush();
  file_.write_at(arrays_.back().offset, vtk_tail);
  file_.close();
}

void write_patch_index(const std::filesystem::path& path, const CellGrid& root,
                       std::span<const Patch> patches, std::span<const std::string> files) {
  const char* type = root.is_even ? "vtkOverlappingAMR" : "vtkMultiBlockDataSet";
  pugi::xml_document document;
  pugi::xml_node file = document.append_child("VTKFile");
  file.append_attribute("type") = type;
  file.append_attribute("version") = "1.1";
  pugi::xml_node list = file.append_child(type);
  if (root.is_even) {
    list_by_level(list, root.spacing, patches, files);
  } else {
    list_as_blocks(list, patches, files);
  }
  std::ostringstream text;
  document.save(text, "  ");
  write_text_file(path, text.str());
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
