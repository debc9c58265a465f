#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "wakeline/geometry/triangle.hpp"

namespace wakeline {

/// The numbers of a triangle's vertices.
using Face = std::array<std::uint32_t, 3>;

/// Triangles in a tree of bounding boxes, whose nodes lie in depth-first order. No query depends on
/// the order of the faces or of their corners.
class TriangleTree {
 public:
  struct Crossing {
    double fraction;
    std::uint32_t face;
  };

  /// There must be a face. The boxes are floats, so the vertices should lie about the origin.
  TriangleTree(const std::vector<Vec3>& vertices, const std::vector<Face>& faces);

  /// In the tree's own order, and without the vertices that no face has.
  const std::vector<Vec3>& vertices() const { return vertices_; }
  const std::vector<Face>& faces() const { return faces_; }
  Triangle triangle(std::uint32_t face) const {
    const auto& [a, b, c] = faces_[face];
    return {vertices_[a], vertices_[b], vertices_[c]};
  }

  /// `from` and `to` differ. Triangles are met up to a distance `slack` beyond either.
  std::optional<double> first_hit(const Vec3& from, const Vec3& to, double slack) const;
  /// In no order. A segment through an edge crosses each of its faces.
  std::vector<Crossing> crossings(const Vec3& from, const Vec3& to) const;
  /// To the nearest triangle, or `reach` if that is less.
  double distance(const Vec3& point, double reach) const;

  /// Calls `visit(face)` on the faces, except those within a box that `enter(box)` turns down.
  template <class Enter, class Visit>
  void search(const Enter& enter, const Visit& visit) const {
    for (std::uint32_t at = 0; at + 1 < nodes_.size();) {
      const Node& node = nodes_[at];
      if (!enter(node.box())) {
        at = node.next;
      } else if (node.next == ++at) {
        for (std::uint32_t face = node.first; face < nodes_[at].first; ++face) visit(face);
      }
    }
  }

 private:
  struct Node {
    std::array<float, 3> low, high;
    std::uint32_t first;  ///< of its faces, which end where those of `next` start
    std::uint32_t next;   ///< the first node that is not below it

    Box3 box() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
  };

  Box3 build(const std::vector<std::uint64_t>& codes, std::uint32_t first, std::uint32_t last,
             double padding);
  void approach(std::uint32_t at, const Vec3& point, double& least_square) const;

  std::vector<Vec3> vertices_;
  std::vector<Face> faces_;
  std::vector<Node> nodes_;  ///< and one more, which ends the last leaf
};

}  // namespace wakeline
