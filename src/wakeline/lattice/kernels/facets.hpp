#pragma once

#include <cstdint>
#include <span>

#include "wakeline/geometry/triangle.hpp"
#include "wakeline/grid/grid.hpp"
#include "wakeline/lattice/limits.hpp"

namespace wakeline::lattice {

/// The fraction of a segment at which it meets nothing. An optional would be slower to pass on.
inline constexpr double no_hit = 2;

/// Where a segment first meets a surface.
struct Hit {
  double fraction = no_hit;
  bool is_square = false;  ///< it goes through, where it might else only graze an edge

  constexpr void join(const Hit& other) {
    fraction = other.fraction < fraction ? other.fraction : fraction;
    is_square |= other.is_square;
  }
};

/// A triangle, as three affine functions: the height over its plane, and two barycentric weights.
struct Facet {
  struct Affine {
    Vec3 slope;
    double constant;

    constexpr double operator()(const Vec3& point) const { return dot(slope, point) + constant; }
  };

  Affine height, first, second;

  /// The triangle counts as a little larger than it is, so that nothing slips between two.
  WAKELINE_INLINE Hit meeting(const Vec3& from, const Vec3& step) const {
    constexpr double thickness = limits::surface_tolerance, overlap = 1e-7;
    const double start = height(from), end = start + dot(height.slope, step);
    if (std::min(start, end) > thickness || std::max(start, end) < -thickness) return {};
    const double fraction = std::abs(start) <= thickness ? 0 : clamped(start / (start - end), 0, 1);
    const Vec3 point = from + fraction * step;
    const double u = first(point), v = second(point);
    const double inside = std::min(std::min(u, v), 1 - u - v);
    return {inside >= -overlap ? fraction : no_hit, inside > overlap};
  }
};

/// A surface of triangles in its own frame and in cells, for the many short queries of a moving
/// body. Each node of a fine grid knows its side of the surface, its distance and the facets near
/// it, so a query takes no search. It is plain data, and FacetStore owns what it points to.
struct Facets {
  /// Between nodes; the radius of their lists, which spans a cube of them; and their reach beyond
  /// the surface's box.
  static constexpr double pitch = 0.5, radius = 0.9, padding = 2;
  static constexpr double distance_unit = 1.0 / 512;

  std::span<const Facet> facets;
  std::span<const Triangle> triangles;  ///< of the facets, for the CPU alone
  /// By node: at most its distance, in `distance_unit` and negative in the solid.
  std::span<const std::int16_t> distances;
  /// By node, and one more: where its list starts.
  std::span<const std::uint32_t> starts;
  std::span<const std::uint32_t> lists;
  Box3 box;      ///< around the surface
  Vec3 origin;   ///< of the first node
  Cell3 counts;  ///< of nodes

  constexpr Vec3 point_of(const Cell3& node) const { return origin + pitch * as_vec(node); }
  constexpr int place_of(const Cell3& node) const {
    return (node[1] * counts[2] + node[2]) * counts[0] + node[0];
  }

  /// A distance is stored one too large, so that zero has a sign.
  WAKELINE_INLINE double distance_at(int place) const {
    return distance_unit * (std::abs(int(distances[place])) - 1);
  }

  /// Negative inside, and its magnitude never exceeds the distance. A point has the side of the
  /// nodes around it that it can see, and is solid if it sees none. One that is `Rough` gives zero
  /// where it would have to look.
  template <bool Rough>
  WAKELINE_INLINE double signed_distance(const Vec3& point) const {
    constexpr double hair = 2 * limits::surface_tolerance;
    if (!box.grown(padding).contains(point)) return std::sqrt(squared_gap(box, point));
    const Cell3 node = nearest_node(point);
    const int place = place_of(node);
    const Vec3 offset = point - point_of(node);
    const double sure = distance_at(place) - norm(offset);
    if (sure > hair) return distances[place] > 0 ? sure : -sure;
    if constexpr (Rough) return 0;
    for (int n = 0; n < 8; ++n) {
      const auto toward = [&](int bit, double way) {
        return (n & bit) == 0 ? 0 : way > 0 ? 1 : -1;
      };
      const Cell3 corner =
          offset_by(node, {toward(1, offset.x()), toward(2, offset.y()), toward(4, offset.z())});
      if (first_listed(place, point, point_of(corner) - point).fraction == no_hit)
        return distances[place_of(corner)] > 0 ? hair : -hair;
    }
    return -hair;
  }

  /// It strides along the segment from each node's list to the next. No facet is nearer to `from`
  /// than `clear`.
  WAKELINE_INLINE Hit first_hit(const Vec3& from, const Vec3& step, double clear = 0) const {
    const double per_length = 1 / norm(step);
    Hit first;
    for (double done = clear * per_length; done <= std::min(first.fraction, 1.0);) {
      const Vec3 point = from + done * step;
      if (!box.grown(padding).contains(point)) {
        done += std::sqrt(squared_gap(box, point)) * per_length;
        continue;
      }
      const Cell3 node = nearest_node(point);
      const int place = place_of(node);
      first.join(first_listed(place, from, step));
      const double distance = distance_at(place);
      done += ((distance > radius ? distance : radius) - norm(point - point_of(node))) * per_length;
    }
    return first;
  }

 private:
  WAKELINE_INLINE Cell3 nearest_node(const Vec3& point) const {
    const Vec3 place = (1 / pitch) * (point - origin) + Vec3{0.5, 0.5, 0.5};
    return {int(place.x()), int(place.y()), int(place.z())};
  }

  WAKELINE_INLINE Hit first_listed(int place, const Vec3& from, const Vec3& step) const {
    Hit first;
    for (std::uint32_t n = starts[place]; n < starts[place + 1]; ++n)
      first.join(facets[lists[n]].meeting(from, step));
    return first;
  }
};

}  // namespace wakeline::lattice
