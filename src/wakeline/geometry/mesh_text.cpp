#include "wakeline/geometry/mesh_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "wakeline/core/words.hpp"

namespace wakeline {

MeshText::MeshText(std::string_view text, MeshBuilder& mesh) : rest_(text), mesh_(mesh) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  mesh_.where().line = 1;
}

bool MeshText::next_line() {
  take_line(rest_);
  if (rest_.empty()) return false;
  mesh_.where().line += mesh_.where().line < std::numeric_limits<int>::max();
  return true;
}

std::string_view MeshText::word() {
  const auto is_blank = [](unsigned char c) { return c <= ' '; };
  const auto is_gap = [&](char c) { return is_blank(c) && c != '\n' && c != '\r'; };
  while (true) {
    rest_.remove_prefix(std::ranges::find_if_not(rest_, is_gap) - rest_.begin());
    if (rest_.starts_with('#')) return {};
    const std::string_view found(rest_.begin(), std::ranges::find_if(rest_, is_blank));
    rest_.remove_prefix(found.size());
    if (found != "\\") return found;
    next_line();
  }
}

std::string_view MeshText::any_word() {
  std::string_view found = word();
  while (found.empty() && next_line()) found = word();
  return found;
}

double MeshText::number(std::string_view word) const {
  std::string_view left = word;
  std::optional<double> value = take_number(left);
  if (!left.empty()) value = number_in(word);  // which is slower, and takes a decimal comma
  if (!value) refuse(word, "a number");
  return *value;
}

std::int64_t MeshText::integer(std::string_view word) const {
  std::int64_t value = 0;
  const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (failure != std::errc() || end != word.data() + word.size()) refuse(word, "a whole number");
  return value;
}

void MeshText::refuse(std::string_view word, std::string_view expected) const {
  if (word.empty() && rest_.find_first_not_of("\r\n") == std::string_view::npos) {
    mesh_.refuse(fmt::format("the file ends where it should have {}", expected),
                 "it is cut short; copy or export it again");
  }
  std::string shown(word.substr(0, 40));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c > '~'; }, '?');
  mesh_.refuse(fmt::format("expected {}, but found {}", expected,
                           word.empty() ? "the end of the line" : '"' + shown + '"'),
               "mend this line, or export the mesh again");
}

}  // namespace wakeline
