#pragma once

#include <optional>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// About the origin. Solid states what each query promises.
struct Ellipsoid {
  Vec3 radii;

  constexpr bool is_round() const { return radii.x() == radii.y() && radii.y() == radii.z(); }
  constexpr double least_radius() const {
    return std::min(std::min(radii.x(), radii.y()), radii.z());
  }

  /// The bound that Ellipse::signed_distance explains.
  WAKELINE_INLINE double signed_distance(const Vec3& point) const {
    if (is_round()) return norm(point) - radii.x();
    const Vec3 unit = over_radii(point);
    const double f = norm(unit);
    if (f <= 1) return (f - 1) * least_radius();
    return (f - 1) * f / norm(over_radii(unit));
  }

  /// Both are found with no branch, so that a processor can work on several segments at once.
  struct Crossing {
    double fraction;
    bool exists;
  };

  /// Where a segment first passes through the surface. One that only ends on it may miss it.
  WAKELINE_INLINE Crossing first_crossing(const Vec3& from, const Vec3& step) const {
    return is_round() ? sphere_crossing(radii.x(), from, step)
                      : sphere_crossing(1, over_radii(from), over_radii(step));
  }

  /// A glancing root is ill-conditioned, so the ends are asked whether they are within `slack` of
  /// the surface.
  std::optional<double> first_hit(const Vec3& from, const Vec3& to, double slack) const {
    if (std::abs(signed_distance(from)) <= slack) return 0;
    if (const auto [fraction, exists] = first_crossing(from, to - from); exists) return fraction;
    if (std::abs(signed_distance(to)) <= slack) return 1;
    return {};
  }

  constexpr Vec3 over_radii(const Vec3& a) const {
    return {a.x() / radii.x(), a.y() / radii.y(), a.z() / radii.z()};
  }

 private:
  /// The discriminant is taken from the line's moment, which does not cancel for a far start.
  static WAKELINE_INLINE Crossing sphere_crossing(double radius, const Vec3& start,
                                                  const Vec3& step) {
    const Vec3 moment = cross3(start, step);
    const double scale = dot(step, step), nearest = -dot(start, step);
    const double discriminant = scale * radius * radius - dot(moment, moment);
    const double half_chord = std::sqrt(std::abs(discriminant));
    const double fraction = (nearest - std::copysign(half_chord, nearest - half_chord)) / scale;
    // A step of no length gives NaN, which is not within any bounds.
    return {fraction, std::min(std::min(fraction, 1 - fraction), discriminant) >= 0};
  }
};

}  // namespace wakeline
