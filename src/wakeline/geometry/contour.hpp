#pragma once

#include <cstddef>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

/// A linear map and then a shift, given by where they take the axes and the origin.
struct Affine {
  Vec2 x_axis{1, 0}, y_axis{0, 1}, origin;

  static Affine shift(Vec2 offset) { return {.origin = offset}; }
  static Affine scale(Vec2 factors) { return {{factors.x(), 0}, {0, factors.y()}}; }
  static Affine turn(double angle);

  Vec2 linear(Vec2 a) const { return a.x() * x_axis + a.y() * y_axis; }
  Vec2 operator()(Vec2 point) const { return linear(point) + origin; }
  /// `inner` acts first.
  Affine operator*(const Affine& inner) const {
    return {linear(inner.x_axis), linear(inner.y_axis), (*this)(inner.origin)};
  }
};

/// An arc as SVG describes it: of the four that join two points, the flags choose one.
struct Arc {
  Vec2 radii;
  double tilt = 0;       ///< of the ellipse's x axis, in radians
  bool large = false;    ///< more than half a turn
  bool positive = true;  ///< turning from +x towards +y
};

/// A chain of cubic Bézier curves. A fill always closes it by a straight edge; a stroke need not.
class Contour {
 public:
  explicit Contour(Vec2 start) : controls_{start} {}

  void line_to(Vec2 to);
  void quadratic_to(Vec2 control, Vec2 to);
  void cubic_to(Vec2 first, Vec2 second, Vec2 to);
  void arc_to(const Arc& arc, Vec2 to);
  void close() { is_closed_ = true; }
  void transform(const Affine& map);

  Vec2 start() const { return controls_.front(); }
  Vec2 end() const { return controls_.back(); }
  bool is_closed() const { return is_closed_ || start() == end(); }
  std::size_t curves() const { return controls_.size() / 3; }
  /// The start, and three more for each curve. The contour lies in their convex hull.
  const std::vector<Vec2>& controls() const { return controls_; }

  /// Edges that stray at most `tolerance` from the curves.
  Ring flattened(double tolerance) const;

 private:
  std::vector<Vec2> controls_;
  bool is_closed_ = false;
};

}  // namespace wakeline
