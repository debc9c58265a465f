#include "wakeline/io/field_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "wakeline/io/csv_number.hpp"

namespace wakeline {
namespace {

/// Fifteen digits drop the rounding of the product, as in 0.15000000000000002.
std::string coordinate_text(double coordinate) { return fmt::format("{:.15g},", coordinate); }

}  // namespace

FieldCsvWriter::FieldCsvWriter(const std::filesystem::path& path, CellGrid grid,
                               const std::vector<OutputField>& fields, Precision precision)
    : file_(path),
      grid_(std::move(grid)),
      precision_(precision),
      lines_((3 + fields.size()) * max_csv_number_bytes * grid_.cells.size(0)) {
  for (int x = grid_.cells.low[0]; x < grid_.cells.high[0]; ++x)
    x_texts_.push_back(coordinate_text(grid_.center({x, 0, 0}).x()));
  std::string header = grid_.dimensions == 2 ? "x,y" : "x,y,z";
  for (const OutputField& field : fields) header += ',' + field.name;
  file_.write(header + '\n');
}

void FieldCsvWriter::add(const FieldLayer& layer) {
  for (int y = layer.cells.low[1]; y < layer.cells.high[1]; ++y)
    add_line(layer, {layer.cells.low[0], y, layer.cells.low[2]});
}

void FieldCsvWriter::add_line(const FieldLayer& row, const Cell3& first) {
  const Vec3 center = grid_.center(first);
  const std::string y_text =
      coordinate_text(center.y()) + (grid_.dimensions == 2 ? "" : coordinate_text(center.z()));
  const std::size_t start = row.cells.place(first);
  char* end = lines_.data();
  for (std::size_t x = 0; x < x_texts_.size(); ++x) {
    end = std::copy(x_texts_[x].begin(), x_texts_[x].end(), end);
    end = std::copy(y_text.begin(), y_text.end(), end);
    for (const std::vector<double>& field : row.values) {
      end = precision_ == Precision::float32 ? put_csv_number(end, float(field[start + x]))
                                             : put_csv_number(end, field[start + x]);
    }
    end[-1] = '\n';
  }
  file_.write({lines_.data(), end});
}

}  // namespace wakeline
