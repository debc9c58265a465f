#include "wakeline/geometry/words.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <limits>

namespace wakeline {

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return words;
}

std::optional<double> take_number(std::string_view& text) {
  const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
  const char* first = text.data() + (has_plus ? 1 : 0);
  double value = std::numeric_limits<double>::quiet_NaN();
  const char* last = std::from_chars(first, text.data() + text.size(), value).ptr;
  if (last == first) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(last - text.data()));
  return value;
}

}  // namespace wakeline
