#include "wakeline/geometry/stroke.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

namespace wakeline {
namespace {

/// GEOS takes quadratic time to widen a ragged line, so it is given this many points at a time.
constexpr std::size_t points_a_stretch = 32;

Vec2 unit_from(Vec2 from, Vec2 to) { return (to - from) / norm(to - from); }

/// Works in the frame in which the nib is the unit circle.
class Stroker {
 public:
  Stroker(const Pen& pen, Vec2 origin, double tolerance, Overlay& overlay)
      : pen_(pen),
        to_drawing_(Affine::shift(origin) * pen.nib),
        edges_a_quarter_(static_cast<int>(
            std::max(4.0, std::ceil(std::numbers::pi / 8 * std::sqrt(pen.width() / tolerance))))),
        overlay_(overlay) {}

  Area trace(geos::Line line) {
    if (line.size() > 1 && line.front() == line.back()) {
      line.push_back(line[1]);  // so that the first corner is joined too
    } else {
      add_caps(line);
    }
    geos::Line stretch{line.front()};
    for (std::size_t i = 1; i < line.size(); ++i) {
      stretch.push_back(line[i]);
      if (i + 1 == line.size()) {
        add(geos::line(stretch), pen_.join);
      } else if (passes_miter_limit(line[i - 1], line[i], line[i + 1])) {
        add(geos::line(std::exchange(stretch, {line[i]})), pen_.join);
        add(geos::line({line[i - 1], line[i], line[i + 1]}), Pen::Join::bevel);
      } else if (stretch.size() == points_a_stretch || line[i + 1] == stretch.front()) {
        // GEOS would take a stretch that closed for a ring, and join its ends.
        add(geos::line(std::exchange(stretch, {line[i - 1], line[i]})), pen_.join);
      }
    }
    return overlay_.united(std::move(parts_));
  }

 private:
  /// SVG bevels such a corner, where GEOS would only shorten it.
  bool passes_miter_limit(Vec2 before, Vec2 corner, Vec2 after) const {
    const double cosine = dot(unit_from(before, corner), unit_from(corner, after));
    return pen_.join == Pen::Join::miter && (1 + cosine) * squared(pen_.miter_limit) < 2;
  }

  void add_caps(geos::Line& line) {
    if (pen_.cap == Pen::Cap::round) {
      add(geos::point(line.front()), pen_.join, GEOSBUF_CAP_ROUND);
      add(geos::point(line.back()), pen_.join, GEOSBUF_CAP_ROUND);
    } else if (pen_.cap == Pen::Cap::square && line.size() == 1) {
      add(geos::point(line.front()), pen_.join, GEOSBUF_CAP_SQUARE);
    } else if (pen_.cap == Pen::Cap::square) {
      line.front() += unit_from(line[1], line.front());
      line.back() += unit_from(line[line.size() - 2], line.back());
    }
  }

  void add(const geos::Geometry& path, Pen::Join join, int cap = GEOSBUF_CAP_FLAT) {
    const int corner = join == Pen::Join::round ? GEOSBUF_JOIN_ROUND : GEOSBUF_JOIN_BEVEL;
    const geos::Geometry widened = geos::owned(GEOSBufferWithStyle_r(
        geos::context(), path.get(), 1, edges_a_quarter_, cap,
        join == Pen::Join::miter ? GEOSBUF_JOIN_MITRE : corner, 2 * pen_.miter_limit));
    for (const geos::Geometry& polygon : geos::polygons_in(widened)) {
      std::vector<Ring> rings = geos::rings_of(polygon);
      for (Ring& ring : rings) std::ranges::transform(ring, ring.begin(), to_drawing_);
      parts_.push_back(overlay_.fill(std::move(rings), FillRule::nonzero));
    }
  }

  Pen pen_;
  Affine to_drawing_;
  int edges_a_quarter_;
  Overlay& overlay_;
  std::vector<Area> parts_;
};

}  // namespace

// Twice the larger singular value of the nib.
double Pen::width() const {
  const Vec2 turned = perpendicular(nib.y_axis);
  return norm(nib.x_axis + turned) + norm(nib.x_axis - turned);
}

Area stroke_of(geos::Line line, const Pen& pen, double tolerance, Overlay& overlay) {
  const double determinant = cross(pen.nib.x_axis, pen.nib.y_axis);
  if (std::abs(determinant) <= 1e-12 * pen.width()) return {};  // thinner than rounding
  const Vec2 origin = line.front();
  for (Vec2& point : line) {
    point = Vec2{cross(point - origin, pen.nib.y_axis), cross(pen.nib.x_axis, point - origin)} /
            determinant;
  }
  // An edge that only rounding made has no direction, and would grow a corner.
  const bool is_loop = line.front() == line.back();
  line.erase(
      std::unique(line.begin(), line.end(), [](Vec2 a, Vec2 b) { return norm(a - b) < 1e-6; }),
      line.end());
  if (is_loop) line.back() = line.front();
  return Stroker(pen, origin, tolerance, overlay).trace(std::move(line));
}

}  // namespace wakeline
