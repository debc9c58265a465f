#include "wakeline/schema/table/column_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "wakeline/core/words.hpp"
#include "wakeline/schema/table/number_style.hpp"
#include "wakeline/schema/table/unread_columns.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

constexpr std::size_t max_row_bytes = mebibyte;
/// Exports of a raster keep its marks for missing data, which are this or less.
constexpr double no_ground = -9999;

/// Reads the rows under a header.
class RowReader {
 public:
  RowReader(const TableHeader& header, const TableForm& form, RowCursor rows)
      : header_(header),
        form_(form),
        unread_(header, form),
        style_(header.separator, form.quantities.size()),
        row_(form.quantities.size()) {
    table_.numbers.resize(form.quantities.size());
    for (std::size_t n = 0; n < form.quantities.size(); ++n) {
      scales_.push_back(scale_of(header.units[n], form.quantities[n]).value_or(1));
      table_.stated_units.push_back(header.units[n].empty() ? std::nullopt
                                                            : std::optional(scales_[n]));
      if (form.quantities[n].measure != Measure::text) continue;
      first_text_ = std::min(first_text_, n);
      if (header.places[n] == 0) starts_with_text_ = true;
    }
    while (starts_with_text_ && fields_.empty() && !rows.text.empty()) {
      const std::string_view row = rows.take().substr(0, max_row_bytes);
      if (!is_comment(row)) split_fields(row, header.separator, fields_);
    }
    names_are_numbers_ = !fields_.empty() && number_in(fields_.front());
  }

  void add_row(std::string_view row, const Location& where) {
    if (is_comment(row) && !is_named_with_a_hash(row, where)) return;
    try {
      read_row(row, where);
    } catch (const InputError& error) {
      if (!form_.drops_bad_rows) throw;
      if (table_.dropped++ == 0) first_dropped_ = error;
      if (table_.dropped > max_dropped_rows) throw InputError(first_dropped_.value_or(error));
    }
  }

  ColumnTable finish(const std::string& file, std::vector<std::string>& warnings) {
    if (first_dropped_) {
      if (table_.lines.empty()) throw InputError(*first_dropped_);
      warn_of_table(
          file,
          fmt::format("rows that cannot be read are dropped ({} in all), the first on "
                      "line {}: {}",
                      table_.dropped, first_dropped_->where().line, first_dropped_->cause()),
          warnings);
    }
    if (commented_rows_ > 0) {
      const std::string fact =
          fmt::format("rows that start with # are skipped ({} in all), the first on line {}",
                      commented_rows_, first_commented_);
      const std::string remedy = "if the # belongs to a name, put the name in double quotes";
      if (table_.lines.empty()) throw InputError({file, first_commented_}, fact, remedy);
      warn_of_table(file, fact + "; " + remedy, warnings);
    }
    if (hash_names_ > 0 && hash_names_ < std::ssize(table_.lines)) {
      warn_of_table(file,
                    fmt::format("the # on line {} is read as part of a name; to leave a row out, "
                                "put a space after its #",
                                first_hash_name_),
                    warnings);
    }
    style_.report(warnings);
    unread_.report(file, warnings);
    return std::move(table_);
  }

 private:
  /// "#2" is a name, unless the other names are like "1". Other whole rows after a # are counted.
  bool is_named_with_a_hash(std::string_view row, const Location& where) {
    if (!starts_with_text_ || row.size() < 2 || row.size() > max_row_bytes) return false;
    split_fields(row, header_.separator, fields_);
    if (!number_in(field_of(0)) || fields_.size() > header_.headings.size()) return false;
    if (row[1] >= '0' && row[1] <= '9' && !names_are_numbers_) {
      if (hash_names_++ == 0) first_hash_name_ = where.line;
      return true;
    }
    if (commented_rows_++ == 0) first_commented_ = where.line;
    return false;
  }

  void split(std::string_view row, const Location& where) {
    if (row.size() > max_row_bytes) {
      throw InputError(
          where, fmt::format("this row has {} bytes; the limit is {}", row.size(), max_row_bytes),
          "put each row on a line of its own");
    }
    if (!split_fields(row, header_.separator, fields_))
      throw InputError(where, "this row leaves a quote open", "close it");
    const std::size_t count = header_.headings.size();
    if (fields_.size() > count ||
        (header_.separator == ' ' && !fields_.empty() && fields_.size() < count)) {
      throw InputError(where,
                       fmt::format("this row has {} fields, and the {} {}", fields_.size(),
                                   header_.line == 0 ? "first" : "header", count),
                       "give each column one heading and one value; with decimal commas, separate "
                       "the columns by semicolons or tabs");
    }
  }

  void read_row(std::string_view row, const Location& where) {
    split(row, where);
    if (fields_.empty()) return;
    const auto is_text = [&](std::size_t n) {
      return form_.quantities[n].measure == Measure::text;
    };
    // A row is checked whole before the table takes any of it.
    for (std::size_t n = 0; n < row_.size(); ++n) {
      if (header_.places[n] && !is_text(n)) row_[n] = value(n, where);
    }
    check_order(where);
    for (std::size_t n = 0; n < row_.size(); ++n) {
      if (!header_.places[n]) continue;
      if (is_text(n)) {
        (n == first_text_ ? table_.texts : table_.labels).emplace_back(field_of(n));
      } else {
        table_.numbers[n].push_back(row_[n]);
      }
    }
    table_.lines.push_back(where.line);
    unread_.add_row(fields_);
  }

  void check_order(const Location& where) const {
    const Quantity& quantity = form_.quantities.front();
    const std::vector<double>& earlier = table_.numbers.front();
    if (quantity.order == Quantity::Order::any || earlier.empty()) return;
    if (row_[0] - earlier.back() >= min_positive) return;
    const bool may_step = quantity.order == Quantity::Order::rising_with_steps;
    if (may_step && row_[0] == earlier.back() &&
        (earlier.size() == 1 || earlier.end()[-2] < row_[0]))
      return;
    throw InputError(
        where,
        fmt::format("the {} {} does not come after {} on line {}", quantity.names[0], row_[0],
                    earlier.back(), table_.lines.back()),
        fmt::format("sort the rows by {0}, and give each {0} once, {1}", quantity.names[0],
                    may_step ? "or twice for a step" : "with enough digits"));
  }

  /// Empty if the table or the row lacks it.
  std::string_view field_of(std::size_t n) const {
    const std::size_t place = header_.places[n].value_or(fields_.size());
    return place < fields_.size() ? fields_[place] : "";
  }

  double value(std::size_t n, const Location& where) {
    const Quantity& quantity = form_.quantities[n];
    const std::string_view field = field_of(n);
    if (field.empty()) {
      if (quantity.blank) return *quantity.blank;
      throw InputError(where, fmt::format("this row has no {}", quantity.names[0]),
                       "fill it in, or remove the row");
    }
    const std::optional<double> number = number_in(field);
    const bool is_finite = number && std::abs(*number) <= max_magnitude;
    if (quantity.is_ground && number && (!is_finite || *number <= no_ground)) return std::nan("");
    if (!number || !is_finite) {
      throw InputError(
          where,
          fmt::format("{:?} under {} is not a finite number", shortened(field), quantity.names[0]),
          "give a plain number, with no unit or thousands separator, or start the "
          "line with # to skip it");
    }
    style_.add(field, n, where);
    return scales_[n] * *number + 0.0;  // no -0
  }

  const TableHeader& header_;
  const TableForm& form_;
  UnreadColumns unread_;
  NumberStyle style_;
  std::vector<double> scales_;
  std::size_t first_text_ = form_.quantities.size();
  bool starts_with_text_ = false, names_are_numbers_ = false;

  Words fields_;
  std::vector<double> row_;
  ColumnTable table_;
  std::optional<InputError> first_dropped_;
  int commented_rows_ = 0, first_commented_ = 0, hash_names_ = 0, first_hash_name_ = 0;
};

}  // namespace

std::optional<ColumnTable> parse_columns(std::string_view text, const std::string& file,
                                         const TableForm& form,
                                         std::vector<std::string>& warnings) {
  RowCursor cursor{plain_text(text, file)};
  const std::optional<TableHeader> header = take_header(cursor, file, form, warnings);
  if (!header) return std::nullopt;
  RowReader reader(*header, form, cursor);
  for (Location where{file}; !cursor.text.empty();) {
    const std::string_view row = cursor.take();
    where.line = cursor.line;
    reader.add_row(row, where);
  }
  return reader.finish(file, warnings);
}

void warn_of_table(const std::string& file, std::string_view text,
                   std::vector<std::string>& warnings) {
  std::string warning =
      fmt::format("{}: {}", std::filesystem::path(file).filename().string(), text);
  if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
}

}  // namespace wakeline::cases
