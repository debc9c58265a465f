#pragma once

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
};

}  // namespace wakeline::cases
