#pragma once

#include <fmt/format.h>

#include <span>
#include <string>

#include "commands.hpp"
#include "wakeline/run/run_case.hpp"

namespace wakeline::cli {

/// Standard error, on the rank that speaks for all.
inline std::FILE* messages = stderr;

inline void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) fmt::print(messages, "warning: {}\n", warning);
}

inline ResultsFolder::Mode mode_of(const OutputArguments& output) {
  if (output.resume) return ResultsFolder::Mode::resume;
  return output.overwrite ? ResultsFolder::Mode::overwrite : ResultsFolder::Mode::refuse;
}

}  // namespace wakeline::cli
