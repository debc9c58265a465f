#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "wakeline/geometry/mesh.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Reads the meshes of a case's bodies, each file once, and holds all to the case's limits.
class MeshReader {
 public:
  explicit MeshReader(InputReader& inputs) : inputs_(inputs) {}

  /// Points `path` at the copy under inputs/. Throws InputError.
  std::shared_ptr<const Mesh> read(Node& path);

 private:
  InputReader& inputs_;
  std::map<std::size_t, std::shared_ptr<const Mesh>> parsed_;
  std::int64_t triangles_ = 0;
};

}  // namespace wakeline::cases
