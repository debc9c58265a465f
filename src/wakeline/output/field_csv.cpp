#include "wakeline/output/field_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "wakeline/output/csv_number.hpp"

namespace wakeline {
namespace {

constexpr std::size_t field_csv_columns = 8;

/// Fifteen digits drop the rounding of the product, as in 0.15000000000000002.
std::string coordinate_text(double coordinate) { return fmt::format("{:.15g},", coordinate); }

}  // namespace

FieldCsvWriter::FieldCsvWriter(const std::filesystem::path& path, const Grid2& grid,
                               Precision precision)
    : file_(path),
      grid_(grid),
      precision_(precision),
      lines_(field_csv_columns * max_csv_number_bytes * grid.cells[0]) {
  x_texts_.reserve(grid.cells[0]);
  for (int x = 0; x < grid.cells[0]; ++x) {
    x_texts_.push_back(coordinate_text(grid.center({x, 0}).x()));
  }
  file_.write("x,y,ux,uy,speed,pressure,vorticity,solid\n");
}

template <class Real>
void FieldCsvWriter::write(const FlowRow& row) {
  const std::string y_text = coordinate_text(grid_.center({0, row.y}).y());
  char* end = lines_.data();
  for (int x = 0; x < grid_.cells[0]; ++x) {
    end = std::copy(x_texts_[x].begin(), x_texts_[x].end(), end);
    end = std::copy(y_text.begin(), y_text.end(), end);
    const double speed = norm(Vec2{row.ux[x], row.uy[x]});
    for (const double value : {row.ux[x], row.uy[x], speed, row.pressure[x], row.vorticity[x]}) {
      end = put_csv_number(end, static_cast<Real>(value));
    }
    *end++ = row.solid[x] != 0 ? '1' : '0';
    *end++ = '\n';
  }
  file_.write({lines_.data(), end});
}

void FieldCsvWriter::add(const FlowRow& row) {
  if (precision_ == Precision::float32) {
    write<float>(row);
  } else {
    write<double>(row);
  }
}

void FieldCsvWriter::finish() { file_.close(); }

}  // namespace wakeline
