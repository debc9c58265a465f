#pragma once

#include <optional>

#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/table/units.hpp"

/// The one reader of tables, as people and spreadsheets save them. docs/tables.md has its rules.
namespace wakeline::cases {

/// What a column may hold. Names match in any letter case, with or without spaces and `_`.
struct Quantity {
  enum class Order { any, rising, rising_with_steps };

  Words names;    ///< messages use the first
  Words aliases;  ///< count only where no column has one of the names
  Measure measure = Measure::length;
  Order order = Order::any;     ///< only the first quantity can have one
  std::optional<double> blank;  ///< what an empty field stands for, if it may be empty
  bool is_ground = false;       ///< may count from the sea; marks for missing data become NaN
  /// Where no column gives this quantity, an unread column of numbers is refused if its heading has
  /// one of these words. "*" stands for any heading.
  Words hints;
  Words derived;  ///< columns that are of no use beside this one, such as its rate
  /// Another quantity that does this one's job. Of two columns, the earlier quantity's is read.
  std::optional<std::size_t> alternative;
};

struct TableForm {
  std::vector<Quantity> quantities;
  Words unrelated;              ///< words that clear a heading of all hints
  bool is_positional = false;   ///< a file of just these columns, in this order, needs no header
  bool drops_bad_rows = false;  ///< with a warning, unless that is all of them
};

struct ColumnTable {
  /// By quantity, in the usual unit of its measure. Empty for one that the file lacks.
  std::vector<std::vector<double>> numbers;
  /// By quantity, what the unit that the file states comes to in the usual one.
  std::vector<std::optional<double>> stated_units;
  std::vector<std::string> texts, labels;  ///< of the first quantity that is text, and of a second
  std::vector<int> lines;                  ///< of the rows
  int dropped = 0;
};

/// Nothing if no line heads the first quantity and another. Whatever it leaves unread or has to
/// assume, it tells in `warnings`. Throws InputError, naming `file`.
std::optional<ColumnTable> parse_columns(std::string_view text, const std::string& file,
                                         const TableForm& form, std::vector<std::string>& warnings);

/// Adds "FILE: text", unless another use of the file already has.
void warn_of_table(const std::string& file, std::string_view text,
                   std::vector<std::string>& warnings);

}  // namespace wakeline::cases
