#include "wakeline/wind/turbine/deck.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>

#include "wakeline/core/words.hpp"

namespace wakeline::turbine {
namespace {

constexpr std::string_view deck_blanks = " \t\r,;";

bool is_quoted(std::string_view word) { return word.starts_with('"') || word.starts_with('\''); }

/// An @ before a file's name includes that file.
std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(deck_blanks), line.size()));
  if (line.starts_with('@')) line.remove_prefix(1);
  const std::size_t end = is_quoted(line)
                              ? std::min(line.find(line.front(), 1), line.size() - 1) + 1
                              : line.find_first_of(deck_blanks);
  const std::string_view word = line.substr(0, end);
  line.remove_prefix(word.size());
  return word;
}

}  // namespace

bool same_letters(std::string_view a, std::string_view b) {
  const auto lower = [](char letter) { return std::tolower(letter, std::locale::classic()); };
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string_view DeckEntry::value() const {
  return is_quoted(written) && written.size() >= 2 ? written.substr(1, written.size() - 2)
                                                   : written;
}

bool DeckEntry::is(std::string_view wanted_name) const { return same_letters(name, wanted_name); }

bool DeckEntry::says(std::string_view word) const { return same_letters(value(), word); }

std::optional<double> DeckEntry::number() const {
  std::string text(value().substr(value().starts_with('+') ? 1 : 0));
  std::ranges::replace_if(
      text, [](char letter) { return letter == 'd' || letter == 'D'; }, 'e');  // Fortran's doubles
  double result = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(result)) return {};
  return result;
}

std::vector<DeckEntry> deck_entries(std::string_view text) {
  std::vector<DeckEntry> entries;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    const std::string_view value = take_word(line);
    if (value.empty() || value.find_first_of("!#%") == 0) continue;
    const std::string_view rest = line;
    entries.push_back({value, take_word(line), number, rest});
  }
  return entries;
}

std::vector<DeckEntry> values_on_line(const DeckEntry& first) {
  std::vector<DeckEntry> values{first};
  std::string_view rest = first.rest;
  for (auto word = take_word(rest); !word.empty() && word != "-" && word.find_first_of("!#%") != 0;
       word = take_word(rest)) {
    values.push_back({word, {}, first.line, rest});
  }
  return values;
}

std::optional<DeckEntry> find_entry(std::string_view text, std::string_view name) {
  for (const DeckEntry& entry : deck_entries(text)) {
    const bool is_title = entry.line <= 2;
    if (!is_title && entry.is(name)) return entry;
  }
  return std::nullopt;
}

void set_entry(std::string& text, std::string_view name, std::string_view value) {
  if (const auto entry = find_entry(text, name)) {
    text.replace(entry->written.data() - text.data(), entry->written.size(), value);
  }
}

void add_output(std::string& text, std::string_view channel) {
  bool is_in_list = false;
  for (const DeckEntry& entry : deck_entries(text)) {
    if (!is_in_list) {
      is_in_list = entry.line > 2 && (entry.says("OutList") || entry.is("OutList"));
      continue;
    }
    if (same_letters(entry.value().substr(0, 3), "END")) {
      const std::size_t line_start = text.rfind('\n', entry.written.data() - text.data()) + 1;
      text.insert(line_start, fmt::format("\"{}\"\n", channel));
      return;
    }
    for (const std::string_view listed : split_words(entry.value(), deck_blanks)) {
      if (same_letters(listed, channel)) return;
    }
  }
}

void space_tower_stations(std::string& aerodyn) {
  constexpr double least_gap = 0.01;
  const auto count = find_entry(aerodyn, "NumTwrNds");
  if (!count) return;
  std::vector<DeckEntry> stations;
  for (const DeckEntry& entry : deck_entries(aerodyn)) {
    const bool is_wanted = double(stations.size()) < count->number().value_or(0);
    if (entry.line > count->line && entry.number() && is_wanted) stations.push_back(entry);
  }
  if (stations.size() < 3) return;

  // From the top down, so that the entries still to come keep their places. The ends stay.
  std::string spaced = aerodyn;
  double above = stations.back().number().value_or(0);
  const double lowest = stations.front().number().value_or(0) + least_gap;
  for (std::size_t n = stations.size() - 2; n > 0; --n) {
    const double given = stations[n].number().value_or(0);
    above = std::max(std::min(given, above - least_gap), lowest);
    if (above == given || std::abs(above - given) > 10 * least_gap) continue;
    spaced.replace(stations[n].written.data() - aerodyn.data(), stations[n].written.size(),
                   fmt::format("{:.4f}", above));
  }
  aerodyn = std::move(spaced);
}

}  // namespace wakeline::turbine
