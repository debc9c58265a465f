#include "wakeline/geometry/shape.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

/// Exact at quarter turns, so that edges along the axes stay along them.
Vec2 direction_at(double angle) {
  const Vec2 direction{std::cos(angle), std::sin(angle)};
  const double nearest_axis = std::min(std::abs(direction.x()), std::abs(direction.y()));
  if (nearest_axis > shape_rounding * std::abs(angle)) return direction;
  return {std::round(direction.x()), std::round(direction.y())};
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
  const double depth = std::clamp(signed_area(ring) / dot(along, along), -1.0, 1.0);
  return longest.from + std::numbers::inv_pi * along + 1e-6 * depth * perpendicular(along);
}

}  // namespace

/// A shape in its own frame: an ellipse if it has no rings.
struct Shape::Region {
  Vec2 radii;
  std::vector<Ring> rings;
  EdgeStore edges{rings};

  /// How far it extends from its origin along the unit vector `direction`.
  double reach(Vec2 direction) const {
    if (rings.empty() && radii.x() == radii.y()) return radii.x();
    if (rings.empty()) return std::hypot(radii.x() * direction.x(), radii.y() * direction.y());
    double farthest = -std::numeric_limits<double>::infinity();
    for (const Ring& ring : rings) {
      for (const Vec2 point : ring) farthest = std::max(farthest, dot(point, direction));
    }
    return farthest;
  }
};

Shape::Shape(std::shared_ptr<const Region> region, const Pose& pose)
    : region_(std::move(region)),
      pose_(pose),
      view_{{region_->radii}, {region_->edges.tree()}, pose.center, direction_at(pose.angle)} {
  const Vec2 east{view_.x_axis.x(),
                  -view_.x_axis.y()};  // the world's x axis, as the region sees it
  const Vec2 north = perpendicular(east);
  view_.bounds = {pose.center - Vec2{region_->reach(-east), region_->reach(-north)},
                  pose.center + Vec2{region_->reach(east), region_->reach(north)}};
}

Shape Shape::ellipse(Vec2 size) { return {std::make_shared<const Region>(Region{size / 2}), {}}; }

Shape Shape::circle(double diameter) { return ellipse({diameter, diameter}); }

Shape Shape::rectangle(Vec2 size) {
  const double x = size.x() / 2;
  const double y = size.y() / 2;
  return polygon({Ring{{-x, -y}, {x, -y}, {x, y}, {-x, y}}});
}

Shape Shape::polygon(std::vector<Ring> rings) {
  for (Ring& ring : rings) ring = without_repeats(std::move(ring));
  std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
  if (rings.empty()) throw Error("a polygon needs a ring of three or more distinct points");
  return {std::make_shared<const Region>(Region{{}, std::move(rings)}), {}};
}

Shape Shape::placed(const Pose& pose) const { return {region_, pose}; }

double Shape::signed_distance(Vec2 point) const { return view_.signed_distance(point); }

std::optional<double> Shape::first_hit(Vec2 from, Vec2 to) const {
  return view_.first_hit(from, to);
}

double Shape::area() const {
  if (view_.is_ellipse()) return std::numbers::pi * region_->radii.x() * region_->radii.y();
  double sum = 0;
  for (const Ring& ring : region_->rings) {
    const bool is_hole = region_->rings.size() > 1 && !view_.polygon.contains(just_inside(ring));
    sum += (is_hole ? -1 : 1) * std::abs(signed_area(ring));
  }
  return sum;
}

std::vector<Ring> Shape::outline() const {
  std::vector<Ring> rings = region_->rings;
  if (view_.is_ellipse()) {
    Ring& ring = rings.emplace_back();
    for (int degrees = 0; degrees < 360; ++degrees) {
      const double angle = radians(degrees);
      ring.push_back({region_->radii.x() * std::cos(angle), region_->radii.y() * std::sin(angle)});
    }
  }
  for (Ring& ring : rings) {
    for (Vec2& point : ring) point = pose_.center + rotated(point, view_.x_axis);
  }
  return rings;
}

}  // namespace wakeline
