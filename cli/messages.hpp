#pragma once

#include <fmt/format.h>

#include <span>
#include <string>

#include "commands.hpp"
#include "wakeline/run/run_case.hpp"

namespace wakeline::cli {

/// Standard error, on the rank that speaks for all.
inline std::FILE* messages = stderr;

/// Unlike fmt::print, these do not fail a run whose terminal has gone or whose pipe has closed.
template <class... Values>
void tell(fmt::format_string<Values...> format, Values&&... values) {
  std::fputs(fmt::format(format, std::forward<Values>(values)...).c_str(), messages);
}
template <class... Values>
void show(fmt::format_string<Values...> format, Values&&... values) {
  std::fputs(fmt::format(format, std::forward<Values>(values)...).c_str(), stdout);
}

inline void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) tell("warning: {}\n", warning);
}

inline ResultsFolder::Mode mode_of(const OutputArguments& output) {
  if (output.resume) return ResultsFolder::Mode::resume;
  return output.overwrite ? ResultsFolder::Mode::overwrite : ResultsFolder::Mode::refuse;
}

}  // namespace wakeline::cli
