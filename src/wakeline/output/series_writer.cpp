#include "wakeline/output/series_writer.hpp"

#include <fmt/format.h>

#include <utility>

#include "wakeline/core/error.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/output/csv_number.hpp"
#include "wakeline/output/output_file.hpp"

namespace wakeline {
namespace {

/// Enough rows that reopening the file costs little beside formatting them.
constexpr std::size_t series_batch_bytes = std::size_t{16} << 10;

}  // namespace

SeriesWriter::SeriesWriter(std::filesystem::path path, const std::vector<std::string>& columns)
    : path_(std::move(path)),
      columns_(columns.size()),
      buffer_(series_batch_bytes + columns_ * max_csv_number_bytes) {
  if (columns.empty()) throw Error(fmt::format("{} needs a column", path_.string()));
  write_text_file(path_, fmt::format("{}\n", fmt::join(columns, ",")));
}

SeriesWriter::SeriesWriter(std::filesystem::path path, std::size_t columns, std::uint64_t length)
    : path_(std::move(path)),
      columns_(columns),
      buffer_(series_batch_bytes + columns_ * max_csv_number_bytes) {
  resize_file(path_, length);
}

void SeriesWriter::add(std::span<const double> row) {
  if (row.size() != columns_) {
    throw Error(fmt::format("{} has {} columns, not {}", path_.string(), columns_, row.size()));
  }
  if (used_ > series_batch_bytes) flush();
  char* end = buffer_.data() + used_;
  for (const double value : row) end = put_csv_number(end, value);
  end[-1] = '\n';
  used_ = end - buffer_.data();
}

void SeriesWriter::add_line(std::string_view line) {
  if (used_ > series_batch_bytes) flush();
  used_ += line.copy(buffer_.data() + used_, buffer_.size() - used_);
}

void SeriesWriter::flush() {
  // Emptied first, so that a flush after a failed one cannot repeat rows.
  if (used_ > 0) append_to_file(path_, {buffer_.data(), std::exchange(used_, 0)});
}

}  // namespace wakeline
