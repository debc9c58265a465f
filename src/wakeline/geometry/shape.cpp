#include "wakeline/geometry/shape.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "wakeline/geometry/region.hpp"

namespace wakeline {
namespace {

/// The relative error that a few operations may leave.
constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();

/// Exact at quarter turns, so that edges along the axes stay along them.
Vec2 direction_at(double angle) {
  const Vec2 direction{std::cos(angle), std::sin(angle)};
  if (std::min(std::abs(direction.x()), std::abs(direction.y())) > rounding * std::abs(angle)) {
    return direction;
  }
  return {std::round(direction.x()), std::round(direction.y())};
}

double largest_coordinate(Vec2 a, Vec2 b) {
  return std::max({std::abs(a.x()), std::abs(a.y()), std::abs(b.x()), std::abs(b.y())});
}

}  // namespace

Shape::Shape(std::shared_ptr<const Region> region, const Pose& pose)
    : region_(std::move(region)), pose_(pose), x_axis_(direction_at(pose.angle)) {
  const Vec2 east{x_axis_.x(), -x_axis_.y()};  // the world's x axis, as the region sees it
  const Vec2 north = perpendicular(east);
  bounds_ = {pose.center - Vec2{region_->reach(-east), region_->reach(-north)},
             pose.center + Vec2{region_->reach(east), region_->reach(north)}};
}

Shape Shape::ellipse(Vec2 size) { return {ellipse_region(size / 2), {}}; }

Shape Shape::circle(double diameter) { return ellipse({diameter, diameter}); }

Shape Shape::rectangle(Vec2 size) {
  const double x = size.x() / 2;
  const double y = size.y() / 2;
  return polygon({Ring{{-x, -y}, {x, -y}, {x, y}, {-x, y}}});
}

Shape Shape::polygon(std::vector<Ring> rings) { return {polygon_region(std::move(rings)), {}}; }

Shape Shape::placed(const Pose& pose) const { return {region_, pose}; }

const Pose& Shape::pose() const { return pose_; }

double Shape::signed_distance(Vec2 point) const {
  return region_->signed_distance(to_local(point));
}

std::optional<double> Shape::first_hit(Vec2 from, Vec2 to) const {
  const Vec2 local_from = to_local(from);
  const Vec2 local_to = to_local(to);
  if (local_from == local_to) return std::nullopt;
  const double slack =
      rounding * (largest_coordinate(from, to) + largest_coordinate(bounds_.low, bounds_.high));
  return region_->first_hit(local_from, local_to, slack);
}

Box2 Shape::bounds() const { return bounds_; }

double Shape::area() const { return region_->area(); }

std::vector<Ring> Shape::outline() const {
  std::vector<Ring> rings = region_->outline();
  for (Ring& ring : rings) {
    for (Vec2& point : ring) point = to_world(point);
  }
  return rings;
}

Vec2 Shape::to_local(Vec2 point) const {
  const Vec2 offset = point - pose_.center;
  return {dot(x_axis_, offset), cross(x_axis_, offset)};
}

Vec2 Shape::to_world(Vec2 point) const {
  return pose_.center + (point.x() * x_axis_ + point.y() * perpendicular(x_axis_));
}

}  // namespace wakeline
