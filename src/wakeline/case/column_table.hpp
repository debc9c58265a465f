#pragma once

#include <map>
#include <optional>
#include <span>

#include "wakeline/case/schema.hpp"

// CSV files as people and spreadsheets save them, read by their columns' headings.
namespace wakeline::cases {

struct Quantity {
  Words names, units;  ///< in lower case; the first of each is the one that messages use
  double scale = 1;
  std::map<std::string_view, double> multiples;  ///< other units, with their scales
  bool rises = false;                            ///< the first quantity must, from row to row
  bool is_text = false;
  std::optional<double> blank;  ///< what an empty field stands for, if it may be empty
};

inline const Words metres{"m", "metres", "meters"};

struct ColumnTable {
  std::vector<std::vector<double>> numbers;  ///< by quantity; empty for one that the file lacks
  std::vector<std::string> texts;            ///< of the one quantity that may be text
  std::vector<std::string> unread;           ///< the headings of other columns, in quotes
  std::vector<int> lines;                    ///< of the rows
  int dropped = 0;
  std::optional<InputError> first_dropped;
};

enum class BadRows { refuse, drop };

/// Nothing if no line heads the first quantity and another. Throws InputError, naming `file`.
std::optional<ColumnTable> parse_columns(std::string_view text, const std::string& file,
                                         std::span<const Quantity> quantities,
                                         BadRows bad_rows = BadRows::refuse);

}  // namespace wakeline::cases
