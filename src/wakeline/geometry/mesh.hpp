#pragma once

#include <cstdint>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/triangle_tree.hpp"

namespace wakeline {

/// Triangles as a file gives them, in its own units. They may be open, overlapping or flipped.
class Mesh {
 public:
  /// The vertices differ, and some face has three of them. MeshBuilder sees to both.
  Mesh(std::vector<Vec3> vertices, std::vector<Face> faces);

  Box3 bounds() const { return bounds_; }
  /// As in the file, with polygons split.
  std::int64_t triangles() const { return triangles_; }
  /// Once equal corners are joined, and doubled triangles dropped.
  std::int64_t parts() const { return parts_; }
  std::int64_t open_edges() const { return open_edges_; }

  /// The distinct triangles, with the middle of the box at the origin.
  const TriangleTree& tree() const { return tree_; }
  /// Of a face of the tree. Faces that share a vertex have the same part.
  std::uint32_t part_of(std::uint32_t face) const { return part_[tree_.faces()[face][0]]; }

 private:
  std::int64_t triangles_;
  Box3 bounds_;
  TriangleTree tree_;
  std::vector<std::uint32_t> part_;  ///< by vertex
  std::int64_t parts_ = 0, open_edges_;
};

}  // namespace wakeline
