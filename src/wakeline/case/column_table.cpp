#include "wakeline/case/column_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "wakeline/case/limits.hpp"
#include "wakeline/case/wording.hpp"
#include "wakeline/geometry/words.hpp"

namespace wakeline::cases {
namespace {

/// Without brackets, a word after a name is a unit only if it is a known one: x_mm, but not
/// x_error.
const Words foreign_units{"mm", "cm", "um", "µm",  "km", "in",  "ft",     "d",
                          "ms", "us", "µs", "min", "h",  "rad", "radians"};

/// Longer lines are not searched for headings.
constexpr std::size_t max_header_bytes = 1 << 16;

std::string_view unpadded(std::string_view text, std::string_view marks) {
  constexpr std::string_view no_break_space = "\u00A0";
  while (text.starts_with(no_break_space)) text.remove_prefix(no_break_space.size());
  while (text.ends_with(no_break_space)) text.remove_suffix(no_break_space.size());
  text.remove_prefix(std::min(text.find_first_not_of(marks), text.size()));
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

/// The fields of `line`, less the empty ones at its end. Spaces separate only in runs.
Words csv_fields(std::string_view line, char separator) {
  Words fields;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (quoted || line[at] != separator)) continue;
    const std::string_view field = unpadded(line.substr(start, at - start), " \t\"'");
    const bool is_unit = field.starts_with('(') || field.starts_with('[');
    if (separator == ' ' && is_unit && !fields.empty()) {
      fields.back() = {fields.back().data(), field.data() + field.size()};
    } else if (separator != ' ' || !field.empty()) {
      fields.push_back(field);
    }
    start = at + 1;
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  return fields;
}

bool is_known_unit(std::string_view unit, const Quantity& quantity) {
  return is_among(unit, quantity.units) || is_among(unit, foreign_units) ||
         quantity.multiples.contains(unit);
}

/// If `heading` names `quantity`, the unit that it gives, which may be empty.
std::optional<std::string> unit_given(std::string_view heading, const Quantity& quantity) {
  std::string text = lower_case(heading);
  std::ranges::replace_if(
      text, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
  for (const std::string_view name : quantity.names) {
    if (!text.starts_with(name)) continue;
    const std::string_view rest = std::string_view(text).substr(name.size());
    const std::string_view unit = unpadded(rest, "_/,()[]");
    const std::string_view marks = rest.substr(0, rest.find_first_not_of("_/,(["));
    const bool bracketed = marks.find_first_of("([") != std::string_view::npos;
    if (unit.empty() || bracketed || (is_known_unit(unit, quantity) && !marks.empty()))
      return std::string(unit);
  }
  return std::nullopt;
}

/// What turns values in `unit`, which `field` gave, into SI units.
double scale_of(std::string_view unit, std::string_view field, const Quantity& quantity,
                const Location& where) {
  if (unit.empty() || is_among(unit, quantity.units)) return quantity.scale;
  if (quantity.multiples.contains(unit)) return quantity.multiples.at(unit);
  throw InputError(where,
                   fmt::format("{} must be in {}, but is headed \"{:.40}\"", quantity.names[0],
                               quantity.units[0], field),
                   fmt::format("convert its values, and head it \"{} ({})\"", quantity.names[0],
                               quantity.units[0]));
}

/// Reads the rows under one header.
class TableReader {
 public:
  /// Nothing unless `line` heads the first quantity and another.
  static std::optional<TableReader> headed_by(std::string_view line, const Location& where,
                                              std::span<const Quantity> quantities) {
    if (line.size() > max_header_bytes) return std::nullopt;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
      if (line.find(separator) == std::string_view::npos) continue;
      const Words headings = csv_fields(unpadded(line, "#% "), separator);
      const auto has = [&](const Quantity& quantity) {
        return std::ranges::any_of(
            headings, [&](auto heading) { return unit_given(heading, quantity).has_value(); });
      };
      if (has(quantities.front()) && std::ranges::any_of(quantities.subspan(1), has)) {
        return TableReader(quantities, headings, separator, where.line);
      }
    }
    return std::nullopt;
  }

  void add_row(std::string_view line, const Location& where, BadRows bad_rows) {
    const Words fields = csv_fields(line, separator_);
    if (fields.empty() || (line.starts_with('#') && !starts_with_error_value(line))) return;
    if (!places_.front()) {
      find_columns({where.file, header_line_});
      if (gives_units(fields, where)) return;
    }
    try {
      add_fields(line, fields, where);
    } catch (const InputError& error) {
      if (bad_rows == BadRows::refuse) throw;
      if (table_.dropped++ == 0) table_.first_dropped = error;
      if (table_.dropped > max_dropped_rows) throw InputError(table_.first_dropped.value_or(error));
    }
  }

  ColumnTable& table() { return table_; }

 private:
  void add_fields(std::string_view line, const Words& fields, const Location& where) {
    if (std::ranges::count(line, '"') % 2 == 1) {
      throw InputError(where, "this row leaves a quote open",
                       "close it, or take the line break out of the cell");
    }
    if (fields.size() > headings_.size() ||
        (separator_ == ' ' && fields.size() < headings_.size())) {
      throw InputError(
          where,
          fmt::format("this row has {} fields, and the header {}", fields.size(), headings_.size()),
          "give each column one value; with decimal commas, separate the columns by "
          "semicolons or tabs");
    }
    const double first = value(fields, 0, where);
    if (quantities_.front().rises && !table_.lines.empty() &&
        first - table_.numbers.front().back() < min_positive) {
      throw InputError(
          where,
          fmt::format("the {} {} does not come after {} on line {}", quantities_.front().names[0],
                      first, table_.numbers.front().back(), table_.lines.back()),
          fmt::format("sort the rows by {0}, and give each {0} once, with enough digits",
                      quantities_.front().names[0]));
    }
    std::vector<double> row{first};  // whole, before the table takes any of it
    for (std::size_t column = 1; column < places_.size(); ++column) {
      row.push_back(places_[column] && !quantities_[column].is_text ? value(fields, column, where)
                                                                    : 0);
    }
    for (std::size_t column = 0; column < places_.size(); ++column) {
      if (!places_[column]) continue;
      if (quantities_[column].is_text) {
        table_.texts.emplace_back(field_of(fields, column));
      } else {
        table_.numbers[column].push_back(row[column]);
      }
    }
    table_.lines.push_back(where.line);
  }

  TableReader(std::span<const Quantity> quantities, Words headings, char separator, int line)
      : quantities_(quantities),
        headings_(std::move(headings)),
        separator_(separator),
        header_line_(line),
        places_(quantities.size()),
        scales_(quantities.size()) {
    table_.numbers.resize(quantities.size());
  }

  void find_columns(const Location& where) {
    for (std::size_t column = 0; column < places_.size(); ++column) {
      const Quantity& quantity = quantities_[column];
      for (std::size_t place = 0; place < headings_.size(); ++place) {
        const std::optional<std::string> unit = unit_given(headings_[place], quantity);
        if (!unit) continue;
        scales_[column] = scale_of(*unit, headings_[place], quantity, where);
        if (places_[column]) {
          throw InputError(where,
                           fmt::format("columns {} and {} both give {}", *places_[column] + 1,
                                       place + 1, quantity.names[0]),
                           "remove or rename one of them");
        }
        places_[column] = place;
      }
    }
    for (std::size_t place = 0; place < headings_.size(); ++place) {
      if (std::ranges::count(places_, std::optional(place)) > 0 || headings_[place].empty())
        continue;
      table_.unread.push_back(fmt::format("\"{:.40}\"", headings_[place]));
    }
  }

  /// Data loggers put a row of units under the header.
  bool gives_units(const Words& fields, const Location& where) {
    const auto unit = [&](std::size_t column) {
      return lower_case(unpadded(field_of(fields, column), "()[]"));
    };
    if (!is_known_unit(unit(0), quantities_[0])) return false;
    for (std::size_t column = 0; column < places_.size(); ++column) {
      if (unit(column).empty() || quantities_[column].is_text) continue;
      scales_[column] =
          scale_of(unit(column), field_of(fields, column), quantities_[column], where);
    }
    return true;
  }

  /// Empty if the table or the row lacks it.
  std::string_view field_of(const Words& fields, std::size_t column) const {
    const std::size_t place = places_[column].value_or(fields.size());
    return place < fields.size() ? fields[place] : "";
  }

  double value(const Words& fields, std::size_t column, const Location& where) {
    const Quantity& quantity = quantities_[column];
    const std::string_view field = field_of(fields, column);
    if (field.empty()) {
      if (quantity.blank) return *quantity.blank;
      throw InputError(where, fmt::format("this row has no {}", quantity.names[0]),
                       "fill it in, or remove the row");
    }
    const std::optional<double> number = number_in(field);
    if (!number || !std::isfinite(*number) || std::abs(*number) > max_magnitude) {
      throw InputError(
          where,
          fmt::format("\"{:.40}\" under {} is not a finite number", field, quantity.names[0]),
          fmt::format("give a plain number in {}, or start the line with # to skip it",
                      quantity.units[0]));
    }
    if (const std::size_t at = field.find_first_of(".,"); at != std::string_view::npos) {
      if (decimal_mark_ != 0 && decimal_mark_ != field[at]) {
        throw InputError(where,
                         fmt::format("\"{:.40}\" has '{}' where earlier numbers have '{}'", field,
                                     field[at], decimal_mark_),
                         "use one decimal mark throughout, and no thousands separator");
      }
      decimal_mark_ = field[at];
    }
    return scales_[column] * *number + 0.0;  // no -0
  }

  std::span<const Quantity> quantities_;
  Words headings_;
  char separator_;
  int header_line_;
  char decimal_mark_ = 0;
  std::vector<std::optional<std::size_t>> places_;  ///< of the quantities, among the fields
  std::vector<double> scales_;
  ColumnTable table_;
};

}  // namespace

std::optional<ColumnTable> parse_columns(std::string_view text, const std::string& file,
                                         std::span<const Quantity> quantities, BadRows bad_rows) {
  text = plain_text(text, file);
  std::optional<TableReader> reader;
  for (Location where{file, 1}; !text.empty(); ++where.line) {
    const std::string_view line = take_line(text);
    // A title may read like a header, so the last before the rows is taken.
    if (!reader || reader->table().lines.empty()) {
      if (auto next = TableReader::headed_by(line, where, quantities)) {
        reader = std::move(next);
        continue;
      }
    }
    if (reader) {
      reader->add_row(line, where, bad_rows);
    } else if (where.line == max_title_lines) {
      break;
    }
  }
  if (!reader) return std::nullopt;
  return std::move(reader->table());
}

}  // namespace wakeline::cases
