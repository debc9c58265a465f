#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>
#include <utility>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/edge_tree.hpp"
#include "wakeline/geometry/region.hpp"

namespace wakeline {
namespace {

/// The fraction of `path` at which it meets `edge`, if it does or ends within `slack` of doing so.
/// Two edges that share a vertex compute the same side for it, so no path slips between them.
std::optional<double> meeting(const Edge& path, const Edge& edge, double slack) {
  const double side_from = path.side(edge.from);
  const double side_to = path.side(edge.to);
  if (std::min(side_from, side_to) > 0 || std::max(side_from, side_to) < 0) return std::nullopt;

  const Vec2 step = path.to - path.from;
  const double at_from = dot(edge.from - path.from, step) / dot(step, step);
  const double at_to = dot(edge.to - path.from, step) / dot(step, step);
  const double first = std::min(at_from, at_to);
  const double last = std::max(at_from, at_to);
  const double margin = slack / norm(step);
  if (last < -margin || first > 1 + margin) return std::nullopt;
  if (side_from == side_to) return std::clamp(first, 0.0, 1.0);  // the edge lies along the path

  const double crossing = std::lerp(at_from, at_to, side_from / (side_from - side_to));
  if (crossing >= 0 && crossing <= 1) return crossing;
  // A glancing crossing is ill-conditioned, so ask the nearer end whether it is on the edge.
  const Vec2 end = crossing < 0 ? path.from : path.to;
  if (std::abs(edge.side(end)) > slack * norm(edge.to - edge.from)) return std::nullopt;
  return std::clamp(crossing, 0.0, 1.0);
}

/// False only if `box` lies wholly to one side of the path's line.
bool straddles(const Box2& box, const Edge& path) {
  const auto [least, most] =
      std::minmax({path.side(box.low), path.side({box.high.x(), box.low.y()}), path.side(box.high),
                   path.side({box.low.x(), box.high.y()})});
  return least <= 0 && most >= 0;
}

/// A point just inside the ring's longest edge, and off the round fractions of it where
/// another ring is apt to touch.
Vec2 just_inside(const Ring& ring) {
  Edge longest{ring.back(), ring.front()};
  for (std::size_t i = 1; i < ring.size(); ++i) {
    if (norm(ring[i] - ring[i - 1]) > norm(longest.to - longest.from)) {
      longest = {ring[i - 1], ring[i]};
    }
  }
  const Vec2 along = longest.to - longest.from;
  const double mean_thickness = signed_area(ring) / norm(along);
  return longest.from + std::numbers::inv_pi * along +
         1e-6 * mean_thickness / norm(along) * perpendicular(along);
}

class Polygon final : public Region {
 public:
  explicit Polygon(std::vector<Ring> rings) : rings_(std::move(rings)), edges_(rings_) {}

  double signed_distance(Vec2 point) const override {
    const double distance = edges_.distance(point);
    return contains(point) ? -distance : distance;
  }

  std::optional<double> first_hit(Vec2 from, Vec2 to, double slack) const override {
    const Edge path{from, to};
    const Box2 swept = path.bounds().grown(slack);
    std::optional<double> first;
    edges_.search([&](const Box2& box) { return box.overlaps(swept) && straddles(box, path); },
                  [&](const Edge& edge) {
                    const std::optional<double> hit = meeting(path, edge, slack);
                    if (hit && (!first || *hit < *first)) first = hit;
                  });
    return first;
  }

  double reach(Vec2 direction) const override {
    double farthest = -std::numeric_limits<double>::infinity();
    for (const Ring& ring : rings_) {
      for (const Vec2 point : ring) farthest = std::max(farthest, dot(point, direction));
    }
    return farthest;
  }

  double area() const override {
    double sum = 0;
    for (const Ring& ring : rings_) {
      const bool is_hole = rings_.size() > 1 && !contains(just_inside(ring));
      sum += (is_hole ? -1 : 1) * std::abs(signed_area(ring));
    }
    return sum;
  }

  std::vector<Ring> outline() const override { return rings_; }

 private:
  /// Counts the edges that a ray along +x crosses. A vertex on the ray counts as below it.
  bool contains(Vec2 point) const {
    const Box2 ray{point, {std::numeric_limits<double>::infinity(), point.y()}};
    bool inside = false;
    edges_.search([&](const Box2& box) { return box.overlaps(ray); },
                  [&](const Edge& edge) {
                    const bool ends_above = edge.to.y() > point.y();
                    if (ends_above == (edge.from.y() > point.y())) return;
                    if (ends_above == (edge.side(point) > 0)) inside = !inside;
                  });
    return inside;
  }

  std::vector<Ring> rings_;
  EdgeTree edges_;
};

}  // namespace

std::shared_ptr<const Region> polygon_region(std::vector<Ring> rings) {
  for (Ring& ring : rings) ring = without_repeats(std::move(ring));
  std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
  if (rings.empty()) throw Error("a polygon needs a ring of three or more distinct points");
  return std::make_shared<const Polygon>(std::move(rings));
}

}  // namespace wakeline
