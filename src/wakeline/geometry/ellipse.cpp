#include <algorithm>
#include <cmath>
#include <numbers>

#include "wakeline/geometry/region.hpp"

namespace wakeline {
namespace {

class Ellipse final : public Region {
 public:
  explicit Ellipse(Vec2 radii) : radii_(radii) {}

  /// f = |point / radii| is convex and 1 on the outline. So its tangent plane bounds the distance
  /// from outside, and its steepest slope does from inside.
  double signed_distance(Vec2 point) const override {
    if (radii_.x() == radii_.y()) return norm(point) - radii_.x();
    const Vec2 unit = over_radii(point);
    const double f = norm(unit);
    if (f <= 1) return (f - 1) * std::min(radii_.x(), radii_.y());
    return (f - 1) * f / norm(over_radii(unit));
  }

  std::optional<double> first_hit(Vec2 from, Vec2 to, double slack) const override {
    const Vec2 start = over_radii(from);
    const Vec2 step = over_radii(to - from);
    const double length = norm(step);
    const double miss = cross(start, step) / length;
    if (std::abs(miss) > 1) return std::nullopt;

    const double nearest = -dot(start, step) / length;
    const double half_chord = std::sqrt((1 - miss) * (1 + miss));
    for (const double distance : {nearest - half_chord, nearest + half_chord}) {
      const double fraction = std::clamp(distance / length, 0.0, 1.0);
      if (fraction == distance / length) return fraction;
      // A glancing root is ill-conditioned, so ask the nearer end whether it is on the outline.
      const bool is_nearer_root = (distance - nearest) * (fraction * length - nearest) >= 0;
      const Vec2 end = fraction == 0 ? from : to;
      if (is_nearer_root && std::abs(signed_distance(end)) <= slack) return fraction;
    }
    return std::nullopt;
  }

  double reach(Vec2 direction) const override {
    if (radii_.x() == radii_.y()) return radii_.x();
    return std::hypot(radii_.x() * direction.x(), radii_.y() * direction.y());
  }

  double area() const override { return std::numbers::pi * radii_.x() * radii_.y(); }

  std::vector<Ring> outline() const override {
    Ring ring;
    for (int degrees = 0; degrees < 360; ++degrees) {
      const double angle = radians(degrees);
      ring.push_back({radii_.x() * std::cos(angle), radii_.y() * std::sin(angle)});
    }
    return {ring};
  }

 private:
  Vec2 over_radii(Vec2 a) const { return {a.x() / radii_.x(), a.y() / radii_.y()}; }

  Vec2 radii_;
};

}  // namespace

std::shared_ptr<const Region> ellipse_region(Vec2 radii) {
  return std::make_shared<const Ellipse>(radii);
}

}  // namespace wakeline
