#pragma once

#include "wakeline/io/surface_map.hpp"
#include "wakeline/lattice/gauges/point_gauge.hpp"
#include "wakeline/lattice/gauges/wall_gauge.hpp"

namespace wakeline {

/// What a sample adds to the means of one body's surface and of the axis of its wake, and what
/// follows from the sums of those terms.
class SurfaceTerms {
 public:
  struct Forces {
    Vec3 pressure, friction;
  };

  SurfaceTerms(const lattice::Hierarchy& flow, int body);

  std::size_t size() const;
  std::vector<double> sample() const;

  /// Where the case places the body or, `as_it_stands`, where it has moved to.
  SurfaceMap map(std::span<const double> sums, bool as_it_stands = false) const;
  static Forces forces(std::span<const double> sums);
  /// From the body to where the flow on the axis behind it turns downstream again; 0 if it never
  /// turns back. Empty if it has not turned by the next body or side, and for a moving body.
  std::optional<double> recirculation_length(std::span<const double> sums) const;
  /// Of the part of the body within the domain. The axis passes through it.
  const Vec3& middle() const { return middle_; }

 private:
  std::vector<double> distances_along_the_wake() const;
  std::vector<Vec3> gauged_points() const;

  const lattice::Hierarchy& flow_;
  const lattice::Model& model_;
  const lattice::Body& body_;
  Vec3 middle_, rear_;
  std::vector<double> distances_;  ///< from the rear, of the points on the axis
  lattice::WallGauge wall_;
  lattice::PointGauge points_;  ///< those, and then any at the inlet
};

}  // namespace wakeline
