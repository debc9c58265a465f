#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "wakeline/core/vector.hpp"

namespace wakeline {

using Triangle = std::array<Vec3, 3>;

constexpr Box3 bounds_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  return Box3{a, a}.joined({b, b}).joined({c, c});
}

constexpr double squared_gap(const Box3& box, const Vec3& point) {
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    sum += squared(point[axis] - clamped(point[axis], box.low[axis], box.high[axis]));
  }
  return sum;
}

constexpr double squared_gap(const Triangle& triangle, const Vec3& point) {
  const Vec3 ab = triangle[1] - triangle[0], ac = triangle[2] - triangle[0];
  const Vec3 normal = cross3(ab, ac);
  // The normal of a needle is all rounding, and its edges stand for it.
  const bool is_needle = dot(normal, normal) <= 1e-20 * dot(ab, ab) * dot(ac, ac);
  constexpr double none = std::numeric_limits<double>::infinity();
  double to_edges = none;
  for (int i = 0; i < 3; ++i) {
    const Vec3 along = triangle[(i + 1) % 3] - triangle[i], offset = point - triangle[i];
    if (!is_needle && dot(cross3(along, offset), normal) >= 0) continue;
    const double reach = dot(offset, along), length = dot(along, along);
    const Vec3 gap = reach <= 0 ? offset : offset - std::min(reach / length, 1.0) * along;
    to_edges = std::min(to_edges, dot(gap, gap));
  }
  if (to_edges != none) return to_edges;
  return squared(dot(point - triangle[0], normal)) / dot(normal, normal);
}

/// A segment, sheared so that it runs along an axis (Woop, Benthin & Wald 2013). Two triangles
/// compute the same side for an edge that they share, so it cannot slip between them.
class ShearedSegment {
 public:
  static constexpr double never = std::numeric_limits<double>::infinity();

  /// `from` and `to` differ. Triangles are met up to a distance `slack` beyond either.
  ShearedSegment(const Vec3& from, const Vec3& to, double slack) : from_(from) {
    const Vec3 step = to - from;
    for (int axis = 1; axis < 3; ++axis) {
      if (std::abs(step[axis]) > std::abs(step[z_])) z_ = axis;
    }
    x_ = (z_ + 1) % 3;
    y_ = (z_ + 2) % 3;
    shear_ = {step[x_] / step[z_], step[y_] / step[z_], 1 / step[z_]};
    margin_ = slack * std::abs(shear_.z());
  }

  /// The fraction of the segment at which it first meets the triangle, or `never`.
  double meeting(const Triangle& triangle) const {
    const Vec3 a = sheared(triangle[0]), b = sheared(triangle[1]), c = sheared(triangle[2]);
    const double u = cross(in_plane(b), in_plane(c)), v = cross(in_plane(c), in_plane(a));
    const double w = cross(in_plane(a), in_plane(b));
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) return never;

    const Vec3 spread = bounds_of(Triangle{a, b, c}).size();
    const int widest = spread.x() > spread.y() ? 0 : 1;
    const double area = u + v + w;
    if (std::abs(area) <= 1e-12 * squared(spread[widest])) return edge_on({a, b, c}, widest);
    const double fraction = (u * a.z() + v * b.z() + w * c.z()) / area;
    return overlap(fraction, fraction);
  }

 private:
  Vec3 sheared(const Vec3& point) const {
    const double along = point[z_] - from_[z_];
    return {point[x_] - from_[x_] - shear_.x() * along, point[y_] - from_[y_] - shear_.y() * along,
            shear_.z() * along};
  }

  /// The segment lies in the triangle's plane, so it meets it where it crosses its edges.
  double edge_on(const Triangle& seen, int across) const {
    double first = never, last = -never;
    for (int i = 0; i < 3; ++i) {
      const Vec3 &p = seen[i], &q = seen[(i + 1) % 3];
      const bool is_on = p[across] == 0 && (p[1 - across] == 0 || q[across] != 0);
      if (!is_on && (p[across] < 0) == (q[across] < 0)) continue;
      const double at = is_on ? p.z() : std::lerp(p.z(), q.z(), p[across] / (p - q)[across]);
      first = std::min(first, at);
      last = std::max(last, at);
    }
    return overlap(first, last);
  }

  double overlap(double first, double last) const {
    return last >= -margin_ && first <= 1 + margin_ ? clamped(first, 0, 1) : never;
  }

  Vec3 from_, shear_;
  int x_, y_, z_ = 0;
  double margin_;
};

}  // namespace wakeline
