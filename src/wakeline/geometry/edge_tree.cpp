#include "wakeline/geometry/edge_tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace wakeline {
namespace {

double squared_gap(const Box2& box, Vec2 point) {
  const Vec2 gap{std::max({box.low.x() - point.x(), point.x() - box.high.x(), 0.0}),
                 std::max({box.low.y() - point.y(), point.y() - box.high.y(), 0.0})};
  return dot(gap, gap);
}

double squared_gap(const Edge& edge, Vec2 point) {
  const Vec2 along = edge.to - edge.from;
  const Vec2 past_start = point - edge.from;
  const Vec2 past_end = point - edge.to;
  if (dot(past_start, along) <= 0) return dot(past_start, past_start);
  if (dot(past_end, along) >= 0) return dot(past_end, past_end);
  const double side = edge.side(point);
  return side * side / dot(along, along);
}

}  // namespace

EdgeTree::EdgeTree(const std::vector<Ring>& rings) {
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      edges_.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
  }
  build(root());
}

void EdgeTree::build(const Node& node) {
  Box2 box = edges_[node.first].bounds();
  Box2 middles{box.center(), box.center()};
  for (std::size_t i = node.first; i < node.last; ++i) {
    box = box.joined(edges_[i].bounds());
    middles = middles.joined({edges_[i].middle(), edges_[i].middle()});
  }
  boxes_.resize(std::max(boxes_.size(), node.index + 1));
  boxes_[node.index] = box;
  if (node.is_leaf()) return;

  const std::size_t axis = middles.size().x() >= middles.size().y() ? 0 : 1;
  std::nth_element(
      edges_.data() + node.first, edges_.data() + node.lower().last, edges_.data() + node.last,
      [axis](const Edge& a, const Edge& b) { return a.middle()[axis] < b.middle()[axis]; });
  build(node.lower());
  build(node.upper());
}

double EdgeTree::distance(Vec2 point) const {
  return std::sqrt(squared_distance(root(), point, std::numeric_limits<double>::infinity()));
}

double EdgeTree::squared_distance(const Node& node, Vec2 point, double best) const {
  if (node.is_leaf()) {
    for (std::size_t i = node.first; i < node.last; ++i) {
      best = std::min(best, squared_gap(edges_[i], point));
    }
    return best;
  }
  const auto gap = [&](const Node& child) { return squared_gap(boxes_[child.index], point); };
  Node nearer = node.lower();
  Node farther = node.upper();
  if (gap(farther) < gap(nearer)) std::swap(nearer, farther);
  if (gap(nearer) < best) best = squared_distance(nearer, point, best);
  if (gap(farther) < best) best = squared_distance(farther, point, best);
  return best;
}

}  // namespace wakeline
