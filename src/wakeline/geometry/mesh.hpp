#pragma once

#include <cstdint>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// Triangles as a file gives them, in its own units. They may be open, overlapping or flipped.
class Mesh {
 public:
  Box3 bounds() const;
  /// As in the file, with polygons split.
  std::int64_t triangles() const;
  /// Once equal corners are joined, and doubled triangles dropped.
  std::int64_t parts() const;
  std::int64_t open_edges() const;
};

}  // namespace wakeline
