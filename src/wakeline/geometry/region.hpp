#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "wakeline/core/vector.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

/// What a Shape is in its own frame. Shape states what each query promises.
class Region {
 public:
  virtual ~Region() = default;

  virtual double signed_distance(Vec2 point) const = 0;
  /// `from` and `to` differ. The outline is met up to a distance `slack` beyond either.
  virtual std::optional<double> first_hit(Vec2 from, Vec2 to, double slack) const = 0;
  /// How far the region extends from its origin along the unit vector `direction`.
  virtual double reach(Vec2 direction) const = 0;
  virtual double area() const = 0;
  virtual std::vector<Ring> outline() const = 0;
};

std::shared_ptr<const Region> ellipse_region(Vec2 radii);
std::shared_ptr<const Region> polygon_region(std::vector<Ring> rings);

}  // namespace wakeline
