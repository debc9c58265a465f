#include "wakeline/studio/shape_file.hpp"

#include <fmt/format.h>

#include "wakeline/app/starter.hpp"
#include "wakeline/geometry/airfoil.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/mesh_file.hpp"
#include "wakeline/geometry/svg.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::studio {

ShapeFile::ShapeFile(const std::filesystem::path& name, std::string bytes)
    : name_(name.filename()), bytes_(std::move(bytes)) {
  const std::string given = name_, extension = cases::lower_case(name_.extension().string());
  if (is_mesh_file(name_)) {
    const Mesh mesh = parse_mesh(bytes_, given);
    name_.replace_extension(extension);
    description_ = {{"kind", "mesh"},
                    {"size", mesh.bounds().size().components},
                    {"triangles", mesh.triangles()}};
    return;
  }
  if (bytes_.size() > max_shape_file_bytes) {
    throw InputError({given}, fmt::format("this is over {} MiB", max_shape_file_bytes >> 20),
                     "simplify the outline");
  }
  const bool is_svg = extension == ".svg";
  const Shape shape = (is_svg ? parse_svg : parse_airfoil)(bytes_, given, 1);
  name_.replace_extension(is_svg ? ".svg" : ".dat");
  description_ = {{"kind", is_svg ? "svg" : "airfoil"}, {"size", shape.bounds().size().components}};
}

std::string ShapeFile::case_around(const std::filesystem::path& copy,
                                   const Command& choices) const {
  const std::string kind = description_.at("kind"), body = "body." + name_of_body(copy) + '.';
  const char* length = kind == "svg" ? "width" : "chord";
  constexpr double coarse_share = 1.0 / 8;
  std::vector settings{"fluid.name=" + cases::toml_string(choices.at("fluid").get<std::string>())};
  const auto set = [&](const std::string& key, const char* choice) {
    if (choices.contains(choice))
      settings.push_back(fmt::format("{}={}", key, choices.at(choice).get<double>()));
  };
  set("stream.speed", "speed");
  set(body + (kind == "mesh" ? "scale" : length), "length");
  set(body + (kind == "airfoil" ? "angle_of_attack" : "angle"), "angle");
  return wakeline::case_around(copy, settings, choices.value("coarse", false) ? coarse_share : 1)
      .source.text;
}

}  // namespace wakeline::studio
