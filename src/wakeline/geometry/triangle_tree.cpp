#include "wakeline/geometry/triangle_tree.hpp"

#include <algorithm>
#include <bit>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <limits>
#include <utility>

namespace wakeline {
namespace {

constexpr std::uint32_t faces_in_a_leaf = 4;

/// The place along Morton's curve of a point in the cube from -1 to 1, at 21 bits an axis.
std::uint64_t morton_code(const Vec3& point) {
  std::uint64_t code = 0;
  for (const double coordinate : point.components) {
    auto bits = static_cast<std::uint64_t>(clamped((coordinate + 1) * 0x1p20, 0, 0x1p21 - 1));
    bits = (bits | bits << 32) & 0x001f00000000ffff;
    bits = (bits | bits << 16) & 0x001f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    bits = (bits | bits << 2) & 0x1249249249249249;
    code = code << 1 | bits;
  }
  return code;
}

/// Whether a segment meets a box. The boxes' padding covers its rounding.
class SlabTest {
 public:
  SlabTest(const Vec3& from, const Vec3& to) : from_(from) {
    for (int axis = 0; axis < 3; ++axis) {
      inverse_[axis] = clamped(1 / (to[axis] - from[axis]), -1e200, 1e200);
    }
  }

  bool meets(const Box3& box, double up_to) const {
    double enters = 0, leaves = up_to;
    for (int axis = 0; axis < 3; ++axis) {
      const double a = (box.low[axis] - from_[axis]) * inverse_[axis];
      const double b = (box.high[axis] - from_[axis]) * inverse_[axis];
      enters = std::max(enters, std::min(a, b));
      leaves = std::min(leaves, std::max(a, b));
    }
    return enters <= leaves;
  }

 private:
  Vec3 from_, inverse_;
};

}  // namespace

TriangleTree::TriangleTree(const std::vector<Vec3>& vertices, const std::vector<Face>& faces) {
  double extent = 0;
  for (const Face& face : faces) {
    for (const std::uint32_t corner : face) {
      for (const double x : vertices[corner].components) extent = std::max(extent, std::abs(x));
    }
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> order;
  order.reserve(faces.size());
  for (const auto& [a, b, c] : faces) {
    const Vec3 middle = bounds_of(Triangle{vertices[a], vertices[b], vertices[c]}).center();
    order.emplace_back(morton_code(middle / extent), order.size());
  }
  boost::sort::spreadsort::integer_sort(order.begin(), order.end(),
                                        [](const auto& a, unsigned by) { return a.first >> by; });

  constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> renumbered(vertices.size(), unused);
  std::vector<std::uint64_t> codes;
  codes.reserve(faces.size());
  faces_.reserve(faces.size());
  vertices_.reserve(vertices.size());
  for (const auto& [code, number] : order) {
    codes.push_back(code);
    faces_.push_back(faces[number]);
  }
  for (Face& face : faces_) {
    // Corners in the order of their coordinates round alike however the face was wound.
    std::ranges::sort(
        face, {}, [&](std::uint32_t i) -> auto& { return vertices[i].components; });
    for (std::uint32_t& corner : face) {
      if (renumbered[corner] == unused) {
        renumbered[corner] = vertices_.size();
        vertices_.push_back(vertices[corner]);
      }
      corner = renumbered[corner];
    }
  }
  nodes_.reserve(faces.size());
  build(codes, 0, faces_.size(), 2 * std::numeric_limits<float>::epsilon() * extent);
  nodes_.push_back({.first = static_cast<std::uint32_t>(faces_.size())});
}

/// Splits at the first bit in which the codes differ, which halves a cell of the octree.
Box3 TriangleTree::build(const std::vector<std::uint64_t>& codes, std::uint32_t first,
                         std::uint32_t last, double padding) {
  const std::size_t at = nodes_.size();
  nodes_.push_back({.first = first});
  Box3 box;
  if (last - first <= faces_in_a_leaf) {
    box = bounds_of(triangle(first));
    for (std::uint32_t i = first + 1; i < last; ++i) box = box.joined(bounds_of(triangle(i)));
    box = box.grown(padding);
  } else {
    const std::uint64_t bit = std::bit_floor(codes[first] ^ codes[last - 1]);
    const auto is_lower = [&](std::uint64_t code) { return (code & bit) == 0; };
    const std::uint32_t middle =
        bit == 0 ? (first + last) / 2
                 : std::partition_point(codes.begin() + first, codes.begin() + last, is_lower) -
                       codes.begin();
    box = build(codes, first, middle, padding);
    box = box.joined(build(codes, middle, last, padding));
  }
  for (int axis = 0; axis < 3; ++axis) {
    nodes_[at].low[axis] = static_cast<float>(box.low[axis]);
    nodes_[at].high[axis] = static_cast<float>(box.high[axis]);
  }
  nodes_[at].next = nodes_.size();
  return box;
}

std::optional<double> TriangleTree::first_hit(const Vec3& from, const Vec3& to,
                                              double slack) const {
  const SlabTest slabs(from, to);
  const ShearedSegment segment(from, to, slack);
  double first = ShearedSegment::never;
  search([&](const Box3& box) { return slabs.meets(box, std::min(first, 1.0)); },
         [&](std::uint32_t face) { first = std::min(first, segment.meeting(triangle(face))); });
  if (first == ShearedSegment::never) return {};
  return first;
}

std::vector<TriangleTree::Crossing> TriangleTree::crossings(const Vec3& from,
                                                            const Vec3& to) const {
  const SlabTest slabs(from, to);
  const ShearedSegment segment(from, to, 0);
  std::vector<Crossing> found;
  search([&](const Box3& box) { return slabs.meets(box, 1); },
         [&](std::uint32_t face) {
           const double fraction = segment.meeting(triangle(face));
           if (fraction != ShearedSegment::never) found.push_back({fraction, face});
         });
  return found;
}

double TriangleTree::distance(const Vec3& point, double reach) const {
  double least_square = squared(reach);
  if (squared_gap(nodes_[0].box(), point) < least_square) approach(0, point, least_square);
  return least_square < squared(reach) ? std::sqrt(least_square) : reach;
}

/// The nearer child goes first, so that the other can often be passed over.
void TriangleTree::approach(std::uint32_t at, const Vec3& point, double& least_square) const {
  if (nodes_[at].next == at + 1) {
    for (std::uint32_t face = nodes_[at].first; face < nodes_[at + 1].first; ++face) {
      least_square = std::min(least_square, squared_gap(triangle(face), point));
    }
    return;
  }
  const auto with_gap = [&](std::uint32_t node) {
    return std::pair(squared_gap(nodes_[node].box(), point), node);
  };
  auto near = with_gap(at + 1), far = with_gap(nodes_[at + 1].next);
  if (far.first < near.first) std::swap(near, far);
  if (near.first < least_square) approach(near.second, point, least_square);
  if (far.first < least_square) approach(far.second, point, least_square);
}

}  // namespace wakeline
