#include "wakeline/geometry/mesh.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "wakeline/core/disjoint_sets.hpp"

namespace wakeline {
namespace {

Face ascending(Face face) {
  std::ranges::sort(face);
  return face;
}

bool has_three_corners(const Face& face) {
  return face[0] != face[1] && face[1] != face[2] && face[2] != face[0];
}

/// `list(add)` calls `add(vertex, item)` for every item. This calls `visit(vertex, items)` with
/// each vertex's items in order. It takes linear time, which one sort of them all would not.
template <class Item, class List, class Visit>
void by_vertex(std::size_t vertices, const List& list, const Visit& visit) {
  std::vector<std::uint32_t> starts(vertices + 1);
  list([&](std::uint32_t vertex, Item) { ++starts[vertex]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Item> items(starts.back());
  list([&](std::uint32_t vertex, Item item) { items[--starts[vertex]] = item; });
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    const std::span own(items.begin() + starts[vertex], items.begin() + starts[vertex + 1]);
    std::sort(own.begin(), own.end());
    visit(vertex, own);
  }
}

Box3 box_around(const std::vector<Vec3>& vertices, const std::vector<Face>& faces) {
  const Vec3& some = vertices[std::ranges::find_if(faces, has_three_corners)->front()];
  Box3 box{some, some};
  for (const Face& face : faces) {
    if (!has_three_corners(face)) continue;
    for (const std::uint32_t corner : face) box = box.joined({vertices[corner], vertices[corner]});
  }
  return box;
}

TriangleTree tree_about(const Vec3& middle, std::vector<Vec3> vertices, std::vector<Face> faces) {
  using Others = std::pair<std::uint32_t, std::uint32_t>;
  std::size_t distinct = 0;
  by_vertex<Others>(
      vertices.size(),
      [&](const auto& add) {
        for (const Face& face : faces) {
          const auto [a, b, c] = ascending(face);
          if (has_three_corners(face)) add(a, Others{b, c});
        }
      },
      [&](std::uint32_t a, std::span<const Others> others) {
        for (std::size_t i = 0; i < others.size(); ++i) {
          if (i > 0 && others[i] == others[i - 1]) continue;
          faces[distinct++] = {a, others[i].first, others[i].second};
        }
      });
  faces.resize(distinct);
  for (Vec3& vertex : vertices) vertex += -middle;
  return {vertices, faces};
}

std::int64_t count_open_edges(const TriangleTree& tree) {
  std::int64_t open = 0;
  by_vertex<std::uint32_t>(
      tree.vertices().size(),
      [&](const auto& add) {
        for (const Face& face : tree.faces()) {
          const auto [a, b, c] = ascending(face);
          add(a, b);
          add(a, c);
          add(b, c);
        }
      },
      [&](std::uint32_t, std::span<const std::uint32_t> ends) {
        for (std::size_t i = 0; i < ends.size(); ++i) {
          open += (i == 0 || ends[i] != ends[i - 1]) &&
                  (i + 1 == ends.size() || ends[i] != ends[i + 1]);
        }
      });
  return open;
}

}  // namespace

Mesh::Mesh(std::vector<Vec3> vertices, std::vector<Face> faces)
    : triangles_(std::ssize(faces)),
      bounds_(box_around(vertices, faces)),
      tree_(tree_about(bounds_.center(), std::move(vertices), std::move(faces))),
      part_(tree_.vertices().size()),
      open_edges_(count_open_edges(tree_)) {
  DisjointSets joined(part_.size());
  for (const auto& [a, b, c] : tree_.faces()) {
    joined.join(a, b);
    joined.join(a, c);
  }
  for (std::uint32_t vertex = 0; vertex < part_.size(); ++vertex) {
    const std::uint32_t least = joined.least(vertex);
    part_[vertex] = least == vertex ? parts_++ : part_[least];
  }
}

}  // namespace wakeline
