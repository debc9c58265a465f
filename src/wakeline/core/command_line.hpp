#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace wakeline {

/// The program with these arguments, as a shell would take it.
inline std::string command_line(std::span<const std::string> words) {
  const auto is_plain = [](char each) {
    return std::isalnum(static_cast<unsigned char>(each)) != 0 ||
           std::string_view("_-+=.,:/").find(each) != std::string::npos;
  };
  std::string line = "wakeline";
  for (const std::string& word : words) {
    const char* quote = !word.empty() && std::ranges::all_of(word, is_plain) ? "" : "'";
    line.append(" ").append(quote);
    for (const char each : word) line += each == '\'' ? "'\\''" : std::string(1, each);
    line += quote;
  }
  return line;
}

}  // namespace wakeline
