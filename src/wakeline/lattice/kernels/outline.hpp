#pragma once

#include <optional>
#include <span>

#include "wakeline/geometry/shape_view.hpp"
#include "wakeline/lattice/limits.hpp"

namespace wakeline::lattice {

/// A body of a plane flow, as kernels see it. Points and distances are in cells.
struct Outline {
  ShapeView shape;  ///< in metres
  double spacing;
  int body;
  bool hollow;

  constexpr Vec2 center() const { return shape.center / spacing; }
  /// A box around everything that is solid.
  constexpr Box2 bounds() const {
    const Box2 box{shape.bounds.low / spacing, shape.bounds.high / spacing};
    return hollow ? box.grown(std::numeric_limits<double>::infinity()) : box;
  }

  /// The signed distance to the surface, negative in the solid. It may be an underestimate.
  WAKELINE_INLINE double clearance(Vec2 point) const {
    const double outside = shape.signed_distance(spacing * point) / spacing;
    return hollow ? -outside : outside;
  }
  WAKELINE_INLINE std::optional<double> first_hit(Vec2 from, Vec2 to) const {
    return shape.first_hit(spacing * from, spacing * to);
  }
  /// Toward the fluid, at a point near the surface; zero midway between two surfaces.
  WAKELINE_INLINE Vec2 normal(Vec2 point) const {
    constexpr double step = 1e-3;
    Vec2 rise;
    for (int i = 0; i < 4; ++i) {
      const Vec2 probe = (i < 2 ? step : -step) * (i % 2 == 0 ? Vec2{1, 0} : Vec2{0, 1});
      rise += clearance(point + probe) * probe;
    }
    return rise / (norm(rise) + std::numeric_limits<double>::min());
  }
};

/// Whether a cell whose centre has this clearance is solid.
constexpr bool is_solid(double clearance) { return clearance <= limits::surface_tolerance; }

/// The Outline or Obstacle that a query found.
template <class Surface>
struct ContactWith {
  const Surface* obstacle = nullptr;  ///< null if there is no contact
  double distance = 0;                ///< a clearance, or a fraction of a segment

  constexpr explicit operator bool() const { return obstacle != nullptr; }
};

template <class List, class Surface = typename List::value_type, int Dim>
WAKELINE_INLINE ContactWith<Surface> nearest(const List& obstacles, const Vec<Dim>& point) {
  ContactWith<Surface> best{};
  for (const Surface& obstacle : obstacles) {
    const double clearance = obstacle.clearance(point);
    if (!best || clearance < best.distance) best = {&obstacle, clearance};
  }
  return best;
}

template <class List, class Surface = typename List::value_type, int Dim>
WAKELINE_INLINE ContactWith<Surface> first_hit(const List& obstacles, const Vec<Dim>& from,
                                               const Vec<Dim>& to) {
  ContactWith<Surface> best{};
  for (const Surface& obstacle : obstacles) {
    const std::optional<double> fraction = obstacle.first_hit(from, to);
    if (!fraction) continue;
    if (!best || *fraction < best.distance) best = {&obstacle, *fraction};
  }
  return best;
}

}  // namespace wakeline::lattice
