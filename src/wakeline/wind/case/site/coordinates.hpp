#pragma once

#include <functional>
#include <memory>
#include <string>

#include "wakeline/core/error.hpp"
#include "wakeline/core/vector.hpp"

namespace wakeline::cases {

/// From the points of one system to those of another. NaN for a point that has no place there.
using Reprojection = std::function<Vec2(Vec2)>;

/// A geographic or projected coordinate system. Its points are east or longitude first, whatever
/// order its authority gives. All throw InputError.
class CoordinateSystem {
 public:
  /// From a code such as "EPSG:32612", a PROJ string or WKT.
  CoordinateSystem(const std::string& definition, Location where);

  bool is_geographic() const { return unit_ == 0; }
  /// In metres, or 0 if it is geographic.
  double unit() const { return unit_; }

  Reprojection to(const CoordinateSystem& other) const;
  /// Metres east and north of one of its points, true to scale and to the compass there.
  CoordinateSystem plane_about(Vec2 point) const;
  /// The metres of ground to a unit along each axis, at one of its points.
  Vec2 scale_at(Vec2 point) const;

 private:
  Location where_;
  std::shared_ptr<void> handle_;
  double unit_ = 0;
};

}  // namespace wakeline::cases
