#include "wakeline/examples/examples.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wakeline {
namespace {

using namespace std::string_view_literals;

constexpr Example built_in[] = {
#include "examples.inc"
};

}  // namespace

std::string_view Example::description() const {
  const std::string_view line = text.substr(2, text.find('\n') - 2);
  return line.substr(0, std::min(line.find(". "), line.find_last_not_of('.') + 1));
}

Case Example::read(const std::vector<std::string>& overrides) const {
  return parse_case(text, fmt::format("{}.toml", name), overrides);
}

std::span<const Example> examples() { return built_in; }

const Example& example(std::string_view name) {
  const auto* found = std::ranges::find(built_in, name, &Example::name);
  if (found != std::end(built_in)) return *found;
  throw InputError({}, fmt::format("there is no example \"{}\"", name),
                   "`wakeline new` lists the examples");
}

}  // namespace wakeline
