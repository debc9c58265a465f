#include <fmt/format.h>

#include <filesystem>

#include "messages.hpp"
#include "wakeline/app/starter.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/examples/examples.hpp"

namespace wakeline::cli {

void new_case(const std::optional<std::string>& name, const std::vector<std::string>& overrides) {
  if (!name) {
    for (const Example& each : examples()) show("{:22} {}\n", each.name, each.description());
    return;
  }
  const std::filesystem::path given = *name;
  const bool is_shape = is_shape_file(given);
  if (!is_shape && is_regular_file(given) && given.has_extension())
    throw InputError(
        {given}, "a case cannot be made around this kind of file",
        "give a mesh (.stl, .obj, .ply, .gltf or .glb), an airfoil (.dat) or a drawing (.svg)");
  const std::string file =
      fmt::format("{}.toml", is_shape ? given.stem().string() : std::string(example(*name).name));
  if (exists(std::filesystem::symlink_status(file))) {
    throw InputError({file}, "this file exists already", "rename or remove it first");
  }
  if (is_shape) {
    const Case made = case_around(given, overrides);
    write_text_file(file, made.source.text);
    check(made);
  } else {
    const Example& chosen = example(*name);
    if (!overrides.empty()) chosen.read(overrides);  // which may refuse them
    write_text_file(file, overrides.empty() ? std::string(chosen.text)
                                            : with_settings(std::string(chosen.text), overrides));
  }
  tell("Wrote {0}. Run it with: wakeline run {0}\n", file);
}

}  // namespace wakeline::cli
