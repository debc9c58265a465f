#pragma once

#include <cstddef>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

struct Edge {
  Vec2 from, to;

  Box2 bounds() const { return Box2{from, from}.joined({to, to}); }
  Vec2 middle() const { return 0.5 * (from + to); }
  /// Positive to the left of the edge's line, and proportional to the distance from it.
  double side(Vec2 point) const { return cross(to - from, point - from); }
};

/// The edges of some rings, in a balanced tree of bounding boxes.
class EdgeTree {
 public:
  /// No ring may have an edge of zero length.
  explicit EdgeTree(const std::vector<Ring>& rings);

  /// Calls `visit(edge)` on the edges, except those within a box that `enter(box)` turns down.
  template <class Enter, class Visit>
  void search(const Enter& enter, const Visit& visit) const {
    search(root(), enter, visit);
  }

  /// The distance to the nearest edge.
  double distance(Vec2 point) const;

 private:
  /// The edges [first, last), whose box is `boxes_[index]`.
  struct Node {
    std::size_t index, first, last;

    bool is_leaf() const { return last - first <= 4; }
    Node lower() const { return {2 * index, first, (first + last) / 2}; }
    Node upper() const { return {2 * index + 1, (first + last) / 2, last}; }
  };

  Node root() const { return {1, 0, edges_.size()}; }
  void build(const Node& node);
  double squared_distance(const Node& node, Vec2 point, double best) const;

  template <class Enter, class Visit>
  void search(const Node& node, const Enter& enter, const Visit& visit) const {
    if (!enter(boxes_[node.index])) return;
    if (node.is_leaf()) {
      for (std::size_t i = node.first; i < node.last; ++i) visit(edges_[i]);
      return;
    }
    search(node.lower(), enter, visit);
    search(node.upper(), enter, visit);
  }

  std::vector<Edge> edges_;
  std::vector<Box2> boxes_;
};

}  // namespace wakeline
