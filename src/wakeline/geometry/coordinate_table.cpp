#include "wakeline/geometry/coordinate_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/words.hpp"

namespace wakeline {
namespace {

std::string_view without_remark(std::string_view line) {
  const std::size_t start = std::min(line.find_first_of("#!"), line.size());
  return starts_with_error_value(line.substr(start)) ? line : line.substr(0, start);
}

/// Commas separate fields unless something else does; then they are decimal commas.
std::vector<std::string_view> fields_of(std::string_view line) {
  std::vector<std::string_view> fields;
  for (std::string_view field : split_words(line, " \t;|\"")) {
    while (field.ends_with(',')) field.remove_suffix(1);
    if (!field.empty()) fields.push_back(field);
  }
  const bool has_decimal_points = line.find('.') != std::string_view::npos;
  return fields.size() == 1 || has_decimal_points ? split_words(line, " \t;|\",") : fields;
}

/// One line of the file, less its comment.
class TableLine {
 public:
  TableLine(std::string_view text, int number)
      : text_(without_remark(text)), number_(number), fields_(fields_of(text_)) {
    for (const std::string_view field : fields_) {
      const std::optional<double> value = number_in(field);
      if (!value) break;
      values_.push_back(*value);
    }
  }

  /// Empty, a comment, or the heading of one surface.
  bool is_skipped() const {
    if (fields_.empty() || fields_[0].starts_with('%') || fields_[0].starts_with("//")) return true;
    constexpr std::array headings{"upper", "Upper", "UPPER", "lower", "Lower", "LOWER"};
    return std::any_of(headings.begin(), headings.end(),
                       [this](const char* heading) { return fields_[0].starts_with(heading); });
  }

  /// Drawing programs add z = 0, and people add remarks.
  bool is_point() const { return values_.size() == 2 || (values_.size() == 3 && values_[2] == 0); }

  /// Whether this is a damaged point, where a title or a note could stand too.
  bool resembles_point() const {
    const auto is_fraction = [](std::string_view field) {
      return field.find_first_of(".,") != std::string_view::npos && number_in(field);
    };
    const bool ends_like_a_tail =
        is_fraction(fields_.back()) && std::abs(number_in(fields_.back()).value_or(1)) < 0.01;
    if (ends_like_a_tail && fields_.size() <= 3) return true;
    if (fields_.size() > 2) return false;
    const bool starts_with_digit = fields_[0].find_first_of("0123456789") == 0;
    return is_fraction(fields_[0]) || (starts_with_digit && is_fraction(fields_.back()));
  }

  bool is_all_numbers() const { return values_.size() == fields_.size(); }
  std::size_t columns() const { return values_.size(); }

  CoordinateRow row(const std::string& file) const {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (std::isfinite(values_[axis])) continue;
      throw InputError({file, number_},
                       fmt::format("\"{:.40}\" is not a finite number", fields_[axis]),
                       "correct this point or remove it");
    }
    return {{values_[0], values_[1]}, number_};
  }

  [[noreturn]] void refuse(const std::string& file) const {
    if (values_.size() < 2 && !is_all_numbers()) {
      throw InputError({file, number_},
                       fmt::format("\"{:.40}\" is not a number", fields_[values_.size()]),
                       "give x and y as plain numbers, or start the line with # to skip it");
    }
    const bool commas_are_ambiguous = values_.size() > 2 &&
                                      text_.find(',') != std::string_view::npos &&
                                      text_.find('.') == std::string_view::npos;
    throw InputError({file, number_},
                     fmt::format("expected 2 numbers on this line, but found {}", values_.size()),
                     commas_are_ambiguous
                         ? "with decimal commas, separate x from y by a space or a semicolon"
                         : "give one point a line, as x and y");
  }

 private:
  std::string_view text_;
  int number_;
  std::vector<std::string_view> fields_;
  std::vector<double> values_;  ///< of the fields before the first that is not a number
};

}  // namespace

std::vector<CoordinateRow> parse_coordinate_table(std::string_view text, const std::string& file) {
  text = plain_text(text, file);
  std::vector<CoordinateRow> rows;
  std::optional<TableLine> first_note;  // an error if more points follow it
  bool has_wide_title = false;  // MSES puts one row of four or five numbers above the points
  for (int number = 1; !text.empty(); ++number) {
    const TableLine line(take_line(text), number);
    if (line.is_skipped()) continue;
    if (line.is_point()) {
      if (first_note) first_note->refuse(file);
      rows.push_back(line.row(file));
      check_vertex_count(rows.size(), {file, number});
    } else if (line.resembles_point()) {
      line.refuse(file);
    } else if (!rows.empty()) {
      if (line.is_all_numbers()) line.refuse(file);
      if (!first_note) first_note = line;
    } else if (line.columns() > 2) {
      if (has_wide_title) line.refuse(file);
      has_wide_title = true;
    }
  }
  return rows;
}

}  // namespace wakeline
