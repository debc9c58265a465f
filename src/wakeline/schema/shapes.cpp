#include "wakeline/schema/shapes.hpp"

#include <fmt/format.h>

#include <utility>

#include "wakeline/geometry/airfoil.hpp"
#include "wakeline/geometry/limits.hpp"
#include "wakeline/geometry/polygon_check.hpp"
#include "wakeline/geometry/svg.hpp"
#include "wakeline/schema/limits.hpp"

namespace wakeline::cases {
namespace {

Shape polygon_from(const Node& points) {
  Ring ring;
  for (const Node& point : points.children) ring.push_back(point.vector());
  check_polygon(ring, points.where());
  return Shape::polygon({std::move(ring)});
}

}  // namespace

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
  if (!is_svg && shape != "airfoil")
    throw InputError(body.at("shape").where(), fmt::format("a {} has no outline", shape),
                     "use a plane shape, such as \"circle\"");
  const double length = body.at(is_svg ? "width" : "chord").number;
  const Node* naca = body.find("naca");
  return counted(naca != nullptr ? naca_airfoil(naca->text, length, naca->where())
                                 : from_file(body.at("path"), is_svg, length),
                 body);
}

Shape ShapeReader::from_file(Node& path, bool is_svg, double length) {
  const InputReader::Input input = inputs_.read(path, max_shape_file_bytes);
  const std::tuple use(input.number, is_svg, length);
  if (const auto known = parsed_.find(use); known != parsed_.end()) return known->second;
  parsed_bytes_ += input.contents.size();
  if (parsed_bytes_ > max_total_shape_bytes) {
    throw InputError(path.where(),
                     fmt::format("the bodies' files come to over {} MiB, counting each once for "
                                 "every size at which it is used",
                                 max_total_shape_bytes / mebibyte),
                     "simplify the files, or use fewer sizes");
  }
  Shape shape = is_svg ? parse_svg(input.contents, input.file, length)
                       : parse_airfoil(input.contents, input.file, length);
  return parsed_.emplace(use, std::move(shape)).first->second;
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
