#include "wakeline/app/study/sweep_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "wakeline/app/study/varied_keys.hpp"
#include "wakeline/core/text_file.hpp"

namespace wakeline::study {
namespace {

bool starts_formula(char letter) {
  return std::string_view("=+-@\t\r").find(letter) != std::string::npos;
}

/// A spreadsheet would run a text that starts like a formula.
std::string csv_cell(const std::string& text) {
  if (text.empty() || number_in(text)) return text;
  std::string safe = starts_formula(text.front()) ? "'" + text : text;
  if (safe.find_first_of(",\"\n\r") == std::string::npos) return safe;
  return '"' + boost::replace_all_copy(safe, "\"", "\"\"") + '"';
}

/// Undoes csv_of().
TextTable rows_in(std::string_view csv) {
  TextTable rows;
  std::vector<std::string> row(1);
  bool is_quoted = false;
  char before = 0;
  for (const char letter : csv) {
    if (letter == '"') {
      is_quoted = !is_quoted;
      if (is_quoted && before == '"') row.back() += letter;
    } else if (is_quoted || std::string_view(",\r\n").find(letter) == std::string::npos) {
      row.back() += letter;
      if (row.back().size() == 2 && row.back()[0] == '\'' && starts_formula(letter))
        row.back() = letter;
    } else if (letter == ',') {
      row.emplace_back();
    } else if (row.size() > 1) {
      rows.push_back(std::exchange(row, {""}));
    }
    before = letter;
  }
  if (row.size() > 1) rows.push_back(row);
  return rows;
}

}  // namespace

std::string key_of(const Member& member, std::size_t key) {
  return member.overrides[key].substr(0, member.overrides[key].find('='));
}

std::string value_of(const Member& member, std::size_t key) {
  return member.overrides[key].substr(member.overrides[key].find('=') + 1);
}

std::string last_part(const std::string& key) { return key.substr(key.rfind('.') + 1); }

std::string settings_of(const Member& member, std::optional<std::size_t> but) {
  std::vector<std::string> parts;
  for (std::size_t key = 0; key < member.overrides.size(); ++key) {
    if (key != but) parts.push_back(last_part(key_of(member, key)) + "=" + value_of(member, key));
  }
  return fmt::to_string(fmt::join(parts, ","));
}

std::string csv_of(TextTable rows) {
  std::string csv;
  for (std::vector<std::string>& row : rows) {
    std::ranges::transform(row, row.begin(), csv_cell);
    csv += fmt::format("{}\n", fmt::join(row, ","));
  }
  return csv;
}

std::vector<Member> runs_listed_in(const std::filesystem::path& file,
                                   const std::vector<std::string>& keys) {
  if (!exists(file)) return {};
  const TextTable rows = rows_in(read_text_file(file, std::size_t{1} << 30));
  std::vector<std::string> start = keys;
  start.insert(start.end(), {"status", "run"});
  if (rows.empty() || std::ranges::mismatch(start, rows.front()).in1 != start.end()) {
    throw InputError({file, 1},
                     fmt::format("this is not the table of a sweep of {}, as Wakeline wrote it",
                                 fmt::join(keys, " and ")),
                     "vary the same keys in the same order, choose another folder with --out, or "
                     "move the table away to leave its rows out");
  }
  std::vector<Member> members;
  for (const std::vector<std::string>& row : std::span(rows).subspan(1)) {
    if (row.size() < start.size() || !row[keys.size() + 1].starts_with("runs/")) continue;
    Member& member =
        members.emplace_back(Member{std::filesystem::path(row[keys.size() + 1]).filename()});
    for (std::size_t key = 0; key < keys.size(); ++key)
      member.overrides.push_back(keys[key] + "=" + row[key]);
  }
  return members;
}

}  // namespace wakeline::study
