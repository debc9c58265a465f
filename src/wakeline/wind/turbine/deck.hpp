#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wakeline::turbine {

/// In any letter case.
bool same_letters(std::string_view a, std::string_view b);

/// A line of an OpenFAST input file: a value, then its name. Both point into the file's text.
struct DeckEntry {
  std::string_view written;  ///< the value, with any quotes
  std::string_view name;
  int line;
  std::string_view rest;  ///< of the line, after the value

  std::string_view value() const;
  /// In any letter case, as OpenFAST reads them.
  bool is(std::string_view wanted_name) const;
  bool says(std::string_view word) const;
  std::optional<double> number() const;
};

/// The entries of a line's first and further values, up to its description.
std::vector<DeckEntry> values_on_line(const DeckEntry& first);

/// One for each line that is neither empty nor a comment.
std::vector<DeckEntry> deck_entries(std::string_view text);
std::optional<DeckEntry> find_entry(std::string_view text, std::string_view name);

/// Changes the value of that name, if `text` has one.
void set_entry(std::string& text, std::string_view name, std::string_view value);
/// Puts a channel at the end of the first OutList in `text`, unless it is there.
void add_output(std::string& text, std::string_view channel);
/// AeroDyn takes tower stations a millimetre apart for a step in diameter, but OpenFAST's coupling
/// takes them for one point. This moves them a centimetre apart.
void space_tower_stations(std::string& aerodyn);

}  // namespace wakeline::turbine
