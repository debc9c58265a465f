#pragma once

#include <map>
#include <tuple>

#include "wakeline/geometry/shape.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Whether a body's `shape` is a solid, and not an outline.
inline bool is_solid_shape(std::string_view shape) {
  return shape == "sphere" || shape == "box" || shape == "ellipsoid" || shape == "mesh";
}

/// Makes the shapes of a case's bodies, reading each file once and holding all to the case's
/// limits.
class ShapeReader {
 public:
  explicit ShapeReader(InputReader& inputs) : inputs_(inputs) {}

  /// The shape of a [body.NAME] table, as placed. Points its `path` at the copy under inputs/.
  Shape read(Node& body);

 private:
  Shape about_origin(Node& body);
  Shape from_file(Node& path, bool is_svg, double length);
  Shape counted(Shape shape, const Node& body);

  InputReader& inputs_;
  std::map<std::tuple<std::size_t, bool, double>, Shape> parsed_;
  std::size_t parsed_bytes_ = 0;
  std::size_t vertices_ = 0;
};

}  // namespace wakeline::cases
