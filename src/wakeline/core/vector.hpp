#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "wakeline/core/portable.hpp"

namespace wakeline {

/// A point or direction in `Dim` dimensions, indexed by axis.
template <int Dim>
struct Vec {
  std::array<double, Dim> components{};

  constexpr double& operator[](std::size_t axis) { return components[axis]; }
  constexpr double operator[](std::size_t axis) const { return components[axis]; }
  constexpr double x() const { return components[0]; }
  constexpr double y() const { return components[1]; }
  constexpr double z() const { return components[2]; }

  // In a large unit the compiler would leave these as calls, which cost more than their work.
  WAKELINE_INLINE constexpr Vec& operator+=(const Vec& other) {
    for (int axis = 0; axis < Dim; ++axis) components[axis] += other[axis];
    return *this;
  }
  WAKELINE_INLINE constexpr Vec& operator*=(double factor) {
    for (double& component : components) component *= factor;
    return *this;
  }
  friend WAKELINE_INLINE constexpr Vec operator+(Vec a, const Vec& b) { return a += b; }
  friend WAKELINE_INLINE constexpr Vec operator-(Vec a) { return a *= -1; }
  friend WAKELINE_INLINE constexpr Vec operator-(Vec a, const Vec& b) { return a += -b; }
  friend WAKELINE_INLINE constexpr Vec operator*(double factor, Vec a) { return a *= factor; }
  friend constexpr Vec operator/(Vec a, double divisor) {
    for (double& component : a.components) component /= divisor;
    return a;
  }
  friend constexpr bool operator==(const Vec&, const Vec&) = default;
};

using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

template <int Dim>
constexpr double dot(const Vec<Dim>& a, const Vec<Dim>& b) {
  double sum = 0;
  for (int axis = 0; axis < Dim; ++axis) sum += a[axis] * b[axis];
  return sum;
}

template <int Dim>
WAKELINE_INLINE double norm(const Vec<Dim>& a) {
  return std::sqrt(dot(a, a));
}

constexpr double cross(Vec2 a, Vec2 b) { return a.x() * b.y() - a.y() * b.x(); }

constexpr Vec3 cross3(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Of a vector field, from its derivatives along each axis.
constexpr Vec3 curl(const std::array<Vec3, 3>& along) {
  return {along[1].z() - along[2].y(), along[2].x() - along[0].z(), along[0].y() - along[1].x()};
}

/// The first of the axes along which it is longest.
inline int nearest_axis(const Vec3& a) {
  const auto size = [](double component) { return std::abs(component); };
  return int(std::ranges::max_element(a.components, {}, size) - a.components.begin());
}

constexpr double squared(double value) { return value * value; }

/// `a` turned a quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y(), a.x()}; }

/// `a` turned by the angle between +x and the unit vector `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return a.x() * turn + a.y() * perpendicular(turn); }
inline Vec2 rotated(Vec2 a, double angle) { return rotated(a, {std::cos(angle), std::sin(angle)}); }

/// By value, unlike std::clamp, so that a GPU keeps it in registers.
constexpr double clamped(double value, double low, double high) {
  if (value < low) return low;
  return high < value ? high : value;
}

constexpr double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// A closed, axis-aligned region of space.
template <int Dim>
struct Box {
  Vec<Dim> low, high;

  constexpr Vec<Dim> size() const { return high - low; }
  constexpr Vec<Dim> center() const { return 0.5 * (low + high); }

  constexpr bool overlaps(const Box& other) const {
    for (int axis = 0; axis < Dim; ++axis) {
      if (other.high[axis] < low[axis] || other.low[axis] > high[axis]) return false;
    }
    return true;
  }
  constexpr bool contains(const Vec<Dim>& point) const { return overlaps({point, point}); }
  constexpr bool encloses(const Box& other) const {
    return contains(other.low) && contains(other.high);
  }

  constexpr Box grown(double margin) const {
    Box box = *this;
    for (int axis = 0; axis < Dim; ++axis) {
      box.low[axis] -= margin;
      box.high[axis] += margin;
    }
    return box;
  }
  constexpr Box shifted(const Vec<Dim>& by) const { return {low + by, high + by}; }
  /// Its part in `other`. If it has none, `high` lies below `low`.
  constexpr Box within(const Box& other) const {
    Box box;
    for (int axis = 0; axis < Dim; ++axis) {
      box.low[axis] = std::max(low[axis], other.low[axis]);
      box.high[axis] = std::min(high[axis], other.high[axis]);
    }
    return box;
  }
  constexpr Box joined(const Box& other) const {
    Box box;
    for (int axis = 0; axis < Dim; ++axis) {
      box.low[axis] = std::min(low[axis], other.low[axis]);
      box.high[axis] = std::max(high[axis], other.high[axis]);
    }
    return box;
  }
};

using Box2 = Box<2>;
using Box3 = Box<3>;

/// Between space and the plane of x and y.
constexpr Vec2 in_plane(const Vec3& a) { return {a.x(), a.y()}; }
constexpr Box2 in_plane(const Box3& box) { return {in_plane(box.low), in_plane(box.high)}; }
constexpr Vec3 in_space(Vec2 a, double z = 0) { return {a.x(), a.y(), z}; }
constexpr Vec3 in_space(const Vec3& a) { return a; }

}  // namespace wakeline
