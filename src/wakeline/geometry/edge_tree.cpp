#include "wakeline/geometry/edge_tree.hpp"

namespace wakeline {

EdgeStore::EdgeStore(const std::vector<Ring>& rings) {
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      edges_.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
  }
  if (!edges_.empty()) build(0, static_cast<int>(edges_.size()));
}

void EdgeStore::build(int first, int last) {
  constexpr int leaf_size = 4;
  Box2 box = edges_[first].bounds();
  Box2 middles{box.center(), box.center()};
  for (int i = first; i < last; ++i) {
    box = box.joined(edges_[i].bounds());
    middles = middles.joined({edges_[i].middle(), edges_[i].middle()});
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({box, first, last});
  if (last - first > leaf_size) {
    const int half = (first + last) / 2;
    const std::size_t axis = middles.size().x() >= middles.size().y() ? 0 : 1;
    std::nth_element(
        edges_.data() + first, edges_.data() + half, edges_.data() + last,
        [axis](const Edge& a, const Edge& b) { return a.middle()[axis] < b.middle()[axis]; });
    build(first, half);
    build(half, last);
  }
  nodes_[node].next = static_cast<int>(nodes_.size());
}

}  // namespace wakeline
