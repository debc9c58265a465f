#pragma once

#include <cstdint>
#include <string_view>

#include "wakeline/geometry/mesh_builder.hpp"

namespace wakeline {

/// The words of a mesh file, a line at a time. It tells the builder which line errors are on.
class MeshText {
 public:
  /// Passes over a byte order mark.
  MeshText(std::string_view text, MeshBuilder& mesh);

  /// Goes to the start of the next line. False if there is none.
  bool next_line();
  /// Empty at the end of the line, or at a comment. A lone backslash continues the line.
  std::string_view word();
  /// The next word, on whichever line it is. Empty at the end of the text.
  std::string_view any_word();
  /// These refuse a word that is not one.
  double number(std::string_view word) const;
  std::int64_t integer(std::string_view word) const;
  [[noreturn]] void refuse(std::string_view word, std::string_view expected) const;

  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
  MeshBuilder& mesh_;
};

/// In any letter case. `keyword` is in lower case.
constexpr bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, [](char a, char b) { return (a | ('a' - 'A')) == b; });
}

}  // namespace wakeline
