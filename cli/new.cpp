#include <fmt/format.h>

#include <filesystem>

#include "messages.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/examples/examples.hpp"

namespace wakeline::cli {

void new_case(const std::optional<std::string>& name) {
  if (!name) {
    for (const Example& each : examples()) show("{:22} {}\n", each.name, each.description());
    return;
  }
  const Example& chosen = example(*name);
  const std::string file = fmt::format("{}.toml", chosen.name);
  if (exists(std::filesystem::symlink_status(file))) {
    throw InputError({file}, "this file exists already", "rename or remove it first");
  }
  write_text_file(file, chosen.text);
  tell("Wrote {0}. Run it with: wakeline run {0}\n", file);
}

}  // namespace wakeline::cli
