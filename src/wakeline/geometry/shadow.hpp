#pragma once

#include <functional>
#include <span>
#include <vector>

#include "wakeline/core/vector.hpp"

namespace wakeline {

/// The union of convex polygons in a plane. It is exact along evenly spaced lines of constant y.
class Shadow {
 public:
  /// `frame` holds all the polygons.
  Shadow(const Box2& frame, int lines);

  void add(std::span<const Vec2> polygon);
  /// Adds each stretch of a line that `within` covers and this does not, if its middle `is_dark`.
  void fill_gaps(const Shadow& within, const std::function<bool(Vec2)>& is_dark);
  double area() const;

 private:
  struct Interval {
    double low, high;
  };

  double level(std::size_t line) const;
  void add(std::size_t line, Interval interval);

  Box2 frame_;
  double spacing_;
  std::vector<std::vector<Interval>> lines_;  ///< each in order, and none touching
};

}  // namespace wakeline
