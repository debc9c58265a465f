#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "wakeline/geometry/geos.hpp"
#include "wakeline/geometry/ring.hpp"

namespace wakeline {

/// Which winding numbers are inside.
enum class FillRule { nonzero, even_odd };

/// One connected piece of an Area: a valid polygon, which may have holes.
struct Island {
  geos::Geometry polygon;
  Box2 bounds;
};

/// A region of the plane, as islands that do not overlap.
using Area = std::vector<Island>;

/// All the rings, with the inside on their left.
std::vector<Ring> rings_of(const Area& area);

/// Set operations for one body, of about unit size. GEOS takes quadratic time on tangled input, so
/// each operation's work is counted first. They throw InputError, with no location, once it passes
/// the limits.
class Overlay {
 public:
  /// The rings may cross themselves and each other.
  Area fill(std::vector<Ring> rings, FillRule rule);
  Area united(std::vector<Area> areas);
  Area without(Area area, const Area& removed);
  /// The lines, cut where they meet and with no stretch twice.
  geos::Geometry network(const std::vector<geos::Line>& lines);

  /// The rings of `area` on a grid of 1e-11 of its largest coordinate, so that parts which abut to
  /// rounding fuse. Their order does not depend on the version of GEOS.
  std::vector<Ring> outline(const Area& area);

  /// Counts the work of finding where the edges meet. `copies` is how often each is listed.
  void charge(const std::vector<Ring>& rings, int copies = 1);
  void spend(double steps);

 private:
  using Operation = decltype(&GEOSUnion_r);
  using RoundedOperation = decltype(&GEOSUnionPrec_r);

  Area union_of(std::span<Area> areas, std::size_t axis);
  Area apply(Operation exact, RoundedOperation rounded, const Area& a, const Area& b);

  double steps_ = 0;
  double crossings_ = 0;
};

/// Tells which lines lie in an area, or within `margin` of it.
class Cover {
 public:
  Cover(const Area& area, double margin, Overlay& overlay);
  bool holds(const geos::Line& line) const;

 private:
  geos::Geometry grown_;
  std::shared_ptr<const GEOSPreparedGeometry> index_;
};

}  // namespace wakeline
