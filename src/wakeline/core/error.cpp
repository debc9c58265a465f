#include "wakeline/core/error.hpp"

#include <fmt/format.h>

#include <utility>

namespace wakeline {
namespace {

std::string prefix(const Location& where) {
  if (where.file.empty()) return "";
  if (where.line == 0) return fmt::format("{}: ", where.file);
  if (where.column == 0) return fmt::format("{}:{}: ", where.file, where.line);
  return fmt::format("{}:{}:{}: ", where.file, where.line, where.column);
}

}  // namespace

InputError::InputError(Location where, std::string cause, std::string remedy)
    : Error(fmt::format("{}error: {}\n  help: {}", prefix(where), cause, remedy)),
      where_(std::move(where)),
      cause_(std::move(cause)),
      remedy_(std::move(remedy)) {}

}  // namespace wakeline
