#include "wakeline/output/vtk_volume.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace wakeline {
namespace {

constexpr auto volume_head = R"(<?xml version="1.0"?>
<VTKFile type="{kind}" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <{kind} WholeExtent="{extent}"{spacing}>
    <Piece Extent="{extent}">
{points}      <PointData>
{arrays}      </PointData>
    </Piece>
  </{kind}>
  <AppendedData encoding="raw">
_)";

template <class T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace

VtkVolumeWriter::VtkVolumeWriter(const std::filesystem::path& path, const Block& points,
                                 const std::optional<EvenSpacing>& spacing,
                                 const std::vector<Array>& arrays, Precision precision)
    : file_(path), precision_(precision) {
  const int size = precision == Precision::float32 ? 4 : 8;
  std::uint64_t offset = 0;
  const auto declare = [&](const Array& array) {
    lengths_.insert(lengths_.begin(), points.count() * array.components * size);
    const std::uint64_t start = std::exchange(offset, offset + sizeof(offset) + lengths_.front());
    return fmt::format(R"(        <DataArray type="Float{}" Name="{}" NumberOfComponents="{}" )"
                       "format=\"appended\" offset=\"{}\"/>\n",
                       8 * size, array.name, array.components, start);
  };
  const std::string positions =
      spacing ? "" : fmt::format("      <Points>\n{}      </Points>\n", declare({"points", 3}));
  std::string values;
  for (const Array& array : arrays) values += declare(array);
  file_.write(fmt::format(
      volume_head, fmt::arg("kind", spacing ? "ImageData" : "StructuredGrid"),
      fmt::arg("extent",
               fmt::format("{} {} {} {} {} {}", points.low[0], points.high[0] - 1, points.low[1],
                           points.high[1] - 1, points.low[2], points.high[2] - 1)),
      fmt::arg("spacing", spacing ? fmt::format(R"( Origin="{}" Spacing="{}")",
                                                fmt::join(spacing->origin.components, " "),
                                                fmt::join(spacing->step.components, " "))
                                  : ""),
      fmt::arg("points", positions), fmt::arg("arrays", values)));
}

void VtkVolumeWriter::add(std::span<const double> values) {
  if (left_ == 0) {
    left_ = lengths_.back();
    lengths_.pop_back();
    file_.write(bytes_of<std::uint64_t>({&left_, 1}));
  }
  const std::vector<float> floats(values.begin(), values.end());
  const std::string_view bytes =
      precision_ == Precision::float32 ? bytes_of<float>(floats) : bytes_of(values);
  file_.write(bytes);
  left_ -= bytes.size();
}

void VtkVolumeWriter::finish() {
  file_.write("\n  </AppendedData>\n</VTKFile>\n");
  file_.close();
}

}  // namespace wakeline
