#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

struct Edge {
  Vec2 from, to;

  constexpr Box2 bounds() const { return Box2{from, from}.joined({to, to}); }
  constexpr Vec2 middle() const { return 0.5 * (from + to); }
  /// Positive to the left of the edge's line, and proportional to the distance from it.
  constexpr double side(Vec2 point) const { return cross(to - from, point - from); }
};

constexpr double squared_gap(const Box2& box, Vec2 point) {
  const auto outside = [&](int axis) {
    return std::max(std::max(box.low[axis] - point[axis], point[axis] - box.high[axis]), 0.0);
  };
  return outside(0) * outside(0) + outside(1) * outside(1);
}

constexpr double squared_gap(const Edge& edge, Vec2 point) {
  const Vec2 along = edge.to - edge.from;
  const Vec2 past_start = point - edge.from;
  const Vec2 past_end = point - edge.to;
  if (dot(past_start, along) <= 0) return dot(past_start, past_start);
  if (dot(past_end, along) >= 0) return dot(past_end, past_end);
  const double side = edge.side(point);
  return side * side / dot(along, along);
}

/// A view of edges in a balanced tree of bounding boxes. The nodes lie in depth-first order, so a
/// search needs no stack and can run on a GPU.
struct EdgeTree {
  struct Node {
    Box2 box;
    int first, last;  ///< its edges
    int next;         ///< the first node that is not below it
  };

  std::span<const Edge> edges;
  std::span<const Node> nodes;

  /// Calls `visit(edge)` on the edges, except those within a box that `enter(box)` turns down.
  template <class Enter, class Visit>
  WAKELINE_INLINE void search(const Enter& enter, const Visit& visit) const {
    for (int at = 0; at < static_cast<int>(nodes.size());) {
      const Node& node = nodes[at];
      const bool entered = enter(node.box);
      for (int i = node.first; entered && is_leaf(at) && i < node.last; ++i) visit(edges[i]);
      at = entered ? at + 1 : node.next;
    }
  }

  /// To the nearest edge.
  WAKELINE_INLINE double distance(Vec2 point) const {
    const auto gap = [&](int node) { return squared_gap(nodes[node].box, point); };
    int near = 0;  // a first guess lets the search pass over most boxes
    while (!is_leaf(near)) {
      const int lower = near + 1, upper = nodes[lower].next;
      near = gap(upper) < gap(lower) ? upper : lower;
    }
    double best = std::numeric_limits<double>::infinity();
    const auto consider = [&](const Edge& edge) {
      best = std::min(best, squared_gap(edge, point));
    };
    for (int i = nodes[near].first; i < nodes[near].last; ++i) consider(edges[i]);
    search([&](const Box2& box) { return squared_gap(box, point) < best; }, consider);
    return std::sqrt(best);
  }

  constexpr bool is_leaf(int node) const { return nodes[node].next == node + 1; }
};

/// What an EdgeTree views.
class EdgeStore {
 public:
  /// No ring may have an edge of zero length.
  explicit EdgeStore(const std::vector<Ring>& rings);

  EdgeTree tree() const { return {edges_, nodes_}; }

 private:
  void build(int first, int last);

  std::vector<Edge> edges_;
  std::vector<EdgeTree::Node> nodes_;
};

}  // namespace wakeline
