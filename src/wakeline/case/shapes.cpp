#include "wakeline/case/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <utility>

#include "wakeline/case/limits.hpp"
#include "wakeline/case/toml_text.hpp"
#include "wakeline/case/wording.hpp"
#include "wakeline/core/text_file.hpp"
#include "wakeline/geometry/airfoil.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/polygon_check.hpp"
#include "wakeline/geometry/svg.hpp"

namespace wakeline::cases {
namespace {

/// A portable name like that of `file`, which none of `inputs` has in any letter case.
std::string input_name(const std::filesystem::path& file, const std::vector<InputFile>& inputs) {
  std::string base = file.filename();
  base.erase(0, base.size() - std::min(base.size(), max_name_bytes));
  for (char& letter : base) {
    const bool joins = (letter == '.' || letter == '-') && &letter != &base.front();
    if (!joins && !std::isalnum(letter, std::locale::classic())) letter = '_';
  }
  const auto taken = [&](const std::string& name) {
    return std::ranges::any_of(inputs, [lower = lower_case(name)](const InputFile& input) {
      return lower_case(input.name) == lower;
    });
  };
  std::string name = base;
  for (std::size_t number = inputs.size() + 1; taken(name); ++number) {
    name = fmt::format("{}-{}", number, base);
  }
  return name;
}

Shape polygon_from(const Node& points) {
  Ring ring;
  for (const Node& point : points.children) ring.push_back(point.vector());
  check_polygon(ring, points.where());
  return Shape::polygon({std::move(ring)});
}

}  // namespace

ShapeReader::ShapeReader(std::filesystem::path folder, std::vector<InputFile>& inputs)
    : folder_(std::move(folder)), inputs_(inputs) {}

Shape ShapeReader::read(Node& body) {
  double degrees = body.at("angle").number;
  if (const Node* attack = body.find("angle_of_attack")) degrees -= attack->number;
  return about_origin(body).placed({body.at("center").vector(), radians(degrees)});
}

Shape ShapeReader::about_origin(Node& body) {
  const std::string& shape = body.at("shape").text;
  if (shape == "circle") return Shape::circle(body.at("diameter").number);
  if (shape == "ellipse") return Shape::ellipse(body.at("size").vector());
  if (shape == "rectangle") return Shape::rectangle(body.at("size").vector());
  if (shape == "polygon") return counted(polygon_from(body.at("points")), body);

  const bool is_svg = shape == "svg";
  const double length = body.at(is_svg ? "width" : "chord").number;
  const Node* naca = body.find("naca");
  return counted(naca != nullptr ? naca_airfoil(naca->text, length, naca->where())
                                 : from_file(body.at("path"), is_svg, length),
                 body);
}

Shape ShapeReader::from_file(Node& path, bool is_svg, double length) {
  const std::filesystem::path file = folder_ / path.text;
  const std::size_t index = load(file, path);
  const InputFile& input = inputs_[index];
  path.text = "inputs/" + input.name;

  const std::tuple use(index, is_svg, length);
  if (const auto known = parsed_.find(use); known != parsed_.end()) return known->second;
  parsed_bytes_ += input.contents.size();
  if (parsed_bytes_ > max_total_shape_bytes) {
    throw InputError(path.where(),
                     fmt::format("the bodies' files come to over {} MiB, counting each once for "
                                 "every size at which it is used",
                                 max_total_shape_bytes / mebibyte),
                     "simplify the files, or use fewer sizes");
  }
  Shape shape = is_svg ? parse_svg(input.contents, file, length)
                       : parse_airfoil(input.contents, file, length);
  return parsed_.emplace(use, std::move(shape)).first->second;
}

std::size_t ShapeReader::load(const std::filesystem::path& file, const Node& path) {
  const std::string shown = shortened(toml_string(file.string()));
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::canonical(file, failure);
  if (failure) {
    throw InputError(path.where(), fmt::format("cannot open {}: {}", shown, failure.message()),
                     "give a path relative to the case file, with / between folders");
  }
  const auto [entry, is_new] = loaded_.emplace(real, inputs_.size());
  if (!is_new) return entry->second;
  try {
    inputs_.push_back({input_name(file, inputs_), read_text_file(real, max_shape_file_bytes)});
  } catch (const InputError& error) {
    throw InputError(path.where(), fmt::format("{}: {}", shown, error.cause()), error.remedy());
  }
  return entry->second;
}

Shape ShapeReader::counted(Shape shape, const Node& body) {
  for (const Ring& ring : shape.outline()) vertices_ += ring.size();
  if (vertices_ > max_total_vertices) {
    throw InputError(body.where(),
                     fmt::format("with {}, the bodies have over {} vertices in all", body.path,
                                 max_total_vertices),
                     "simplify their outlines; detail finer than a cell has no effect");
  }
  return shape;
}

}  // namespace wakeline::cases
