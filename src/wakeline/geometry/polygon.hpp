#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "wakeline/geometry/edge_tree.hpp"

namespace wakeline {

/// The points that an odd number of rings enclose. ShapeView states what each query promises.
struct Polygon {
  EdgeTree tree;

  WAKELINE_OUT_OF_LINE double signed_distance(Vec2 point) const {
    const double distance = tree.distance(point);
    return contains(point) ? -distance : distance;
  }

  /// `from` and `to` differ. The outline is met up to a distance `slack` beyond either.
  WAKELINE_OUT_OF_LINE std::optional<double> first_hit(Vec2 from, Vec2 to, double slack) const {
    const Edge path{from, to};
    const Box2 swept = path.bounds().grown(slack);
    double first = never;
    tree.search([&](const Box2& box) { return box.overlaps(swept) && straddles(box, path); },
                [&](const Edge& edge) { first = std::min(first, meeting(path, edge, slack)); });
    if (first == never) return {};
    return first;
  }

  /// Counts the edges that a ray along +x crosses. A vertex on the ray counts as below it.
  WAKELINE_INLINE bool contains(Vec2 point) const {
    const Box2 ray{point, {never, point.y()}};
    bool inside = false;
    tree.search([&](const Box2& box) { return box.overlaps(ray); },
                [&](const Edge& edge) {
                  const bool ends_above = edge.to.y() > point.y();
                  if (ends_above == (edge.from.y() > point.y())) return;
                  if (ends_above == (edge.side(point) > 0)) inside = !inside;
                });
    return inside;
  }

 private:
  static constexpr double never = std::numeric_limits<double>::infinity();

  /// The fraction of `path` at which it meets `edge`, if it does or ends within `slack` of doing
  /// so. Two edges that share a vertex compute the same side for it, so no path slips between them.
  static WAKELINE_INLINE double meeting(const Edge& path, const Edge& edge, double slack) {
    const double side_from = path.side(edge.from);
    const double side_to = path.side(edge.to);
    if (std::min(side_from, side_to) > 0 || std::max(side_from, side_to) < 0) return never;

    const Vec2 step = path.to - path.from;
    const double at_from = dot(edge.from - path.from, step) / dot(step, step);
    const double at_to = dot(edge.to - path.from, step) / dot(step, step);
    const double first = std::min(at_from, at_to);
    const double last = std::max(at_from, at_to);
    const double margin = slack / norm(step);
    if (last < -margin || first > 1 + margin) return never;
    if (side_from == side_to) return clamped(first, 0, 1);  // the edge lies along the path

    const double crossing = std::lerp(at_from, at_to, side_from / (side_from - side_to));
    if (crossing >= 0 && crossing <= 1) return crossing;
    // A glancing crossing is ill-conditioned, so ask the nearer end whether it is on the edge.
    const Vec2 end = crossing < 0 ? path.from : path.to;
    if (std::abs(edge.side(end)) > slack * norm(edge.to - edge.from)) return never;
    return clamped(crossing, 0, 1);
  }

  /// False only if `box` lies wholly to one side of the path's line.
  static WAKELINE_INLINE bool straddles(const Box2& box, const Edge& path) {
    const double a = path.side(box.low), b = path.side({box.high.x(), box.low.y()});
    const double c = path.side(box.high), d = path.side({box.low.x(), box.high.y()});
    return (a <= 0 || b <= 0 || c <= 0 || d <= 0) && (a >= 0 || b >= 0 || c >= 0 || d >= 0);
  }
};

}  // namespace wakeline
