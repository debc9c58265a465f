#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"
#include "wakeline/geometry/shape.hpp"

namespace wakeline::cases {

/// Makes the shapes of a case's bodies, reading each file once and holding all to the case's
/// limits.
class ShapeReader {
 public:
  /// Paths are relative to `folder`. Each file read is added to `inputs`.
  ShapeReader(std::filesystem::path folder, std::vector<InputFile>& inputs);

  /// The shape of a [body.NAME] table, as placed. Points its `path` at the copy under inputs/.
  Shape read(Node& body);

 private:
  Shape about_origin(Node& body);
  Shape from_file(Node& path, bool is_svg, double length);
  /// The file's index in `inputs_`.
  std::size_t load(const std::filesystem::path& file, const Node& path);
  Shape counted(Shape shape, const Node& body);

  std::filesystem::path folder_;
  std::vector<InputFile>& inputs_;
  std::map<std::filesystem::path, std::size_t> loaded_;
  std::map<std::tuple<std::size_t, bool, double>, Shape> parsed_;
  std::size_t parsed_bytes_ = 0;
  std::size_t vertices_ = 0;
};

}  // namespace wakeline::cases
