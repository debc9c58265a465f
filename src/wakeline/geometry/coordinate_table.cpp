#include "wakeline/geometry/coordinate_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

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
  TableLine(std::string_view text, int number, bool drops_brackets)
      : text_(without_remark(text)), number_(number), fields_(fields_of(text_)) {
    for (std::string_view field : fields_) {
      if (drops_brackets && field.starts_with('(') && field.ends_with(')')) {
        field = field.substr(1, field.size() - 2);
      }
      const std::optional<double> value = number_in(field);
      if (!value) break;
      values_.push_back(*value);
    }
  }

  /// Empty, a comment, the heading of one surface, or a station with dots for its ordinate.
  bool is_skipped() const {
    if (fields_.empty() || fields_[0].starts_with('%') || fields_[0].starts_with("//")) return true;
    const bool is_dotted =
        fields_.size() == 2 && values_.size() == 1 && fields_[1].starts_with("...");
    if (is_dotted) return true;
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

/// Whether the points have come back to where they began, or for the second time to the tail.
bool looks_complete(const std::vector<CoordinateRow>& rows) {
  if (rows.size() < 5) return false;
  const auto x = [](const CoordinateRow& row) { return row.point.x(); };
  const std::span middle(rows.begin() + 1, rows.end() - 1);
  const auto [least, most] = std::ranges::minmax(middle, {}, x);
  const double slack = 1e-4 * (x(most) - x(least));
  if (std::abs(x(rows.back()) - x(rows.front())) <= slack) return true;
  const bool starts_at_nose = std::min(x(rows[0]), x(rows[1])) <= x(least) + slack;
  return starts_at_nose && std::abs(x(rows.back()) - x(most)) <= slack;
}

}  // namespace

std::vector<CoordinateRow> parse_coordinate_table(std::string_view text, const std::string& file) {
  text = plain_text(text, file);
  // NACA's reports bracket the ordinates at the tail. Without a sign, brackets may mean minus.
  const bool drops_brackets = text.find("(-") != std::string_view::npos;
  int number = 0;
  const auto next_line = [&]() -> std::optional<TableLine> {
    while (!text.empty()) {
      TableLine line(take_line(text), ++number, drops_brackets);
      if (!line.is_skipped()) return line;
    }
    return std::nullopt;
  };

  std::optional<TableLine> line = next_line();
  // MSES puts one row of four or five numbers above the points.
  for (int wide_titles = 0; line && !line->is_point(); line = next_line()) {
    if (line->resembles_point() || (line->columns() > 2 && ++wide_titles > 1)) line->refuse(file);
  }

  std::vector<CoordinateRow> rows;
  for (; line && line->is_point(); line = next_line()) {
    rows.push_back(line->row(file));
    check_vertex_count(rows.size(), {file, number});
  }
  if (!line) return rows;

  // Notes below a whole outline may quote points, but a run of them is more of the table.
  const TableLine first_note = *line;
  const bool is_complete = looks_complete(rows);
  if (!is_complete && (line->resembles_point() || line->is_all_numbers())) line->refuse(file);
  for (int run = 0; line; line = next_line()) {
    run = line->is_point() && (line->is_all_numbers() || !is_complete) ? run + 1 : 0;
    if (run >= (is_complete ? 3 : 1)) first_note.refuse(file);
  }
  return rows;
}

}  // namespace wakeline
