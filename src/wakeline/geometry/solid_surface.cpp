// What is measured on a solid's facets: its shadow, points on it, and its sections.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "wakeline/core/random.hpp"
#include "wakeline/geometry/shadow.hpp"
#include "wakeline/geometry/solid_form.hpp"

namespace wakeline {
namespace {

constexpr int shadow_lines = 2048, surface_samples = 400;

/// Keeps the part of a convex polygon where `sign * (x[axis] - limit)` is not positive.
void clip_polygon(std::vector<Vec3>& polygon, int axis, double limit, double sign) {
  std::vector<Vec3> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 &a = polygon[i], &b = polygon[(i + 1) % polygon.size()];
    const double at_a = sign * (a[axis] - limit), at_b = sign * (b[axis] - limit);
    if (at_a <= 0) kept.push_back(a);
    if ((at_a <= 0) == (at_b <= 0)) continue;
    kept.push_back(a + at_a / (at_a - at_b) * (b - a));
    kept.back()[axis] = limit;
  }
  polygon = std::move(kept);
}

/// Calls `visit` on the convex polygons that the facets leave within `region`.
template <class Visit>
void for_each_clipped(const Solid& solid, const Box3& region, const Visit& visit) {
  solid.for_each_facet(region, [&](const Triangle& facet) {
    if (region.encloses(bounds_of(facet))) return visit(std::span<const Vec3>(facet));
    std::vector<Vec3> polygon(facet.begin(), facet.end());
    for (int axis = 0; axis < 3; ++axis) {
      clip_polygon(polygon, axis, region.low[axis], -1);
      clip_polygon(polygon, axis, region.high[axis], 1);
    }
    if (polygon.size() >= 3) visit(std::span<const Vec3>(polygon));
  });
}

/// The range of s for which `point + s * step` is in the box. Its ends cross if there is none.
std::pair<double, double> chord_in(const Box3& box, const Vec3& point, const Vec3& step) {
  double first = -std::numeric_limits<double>::infinity(), last = -first;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.low[axis] - point[axis], high = box.high[axis] - point[axis];
    if (step[axis] != 0) {
      first = std::max(first, std::min(low / step[axis], high / step[axis]));
      last = std::min(last, std::max(low / step[axis], high / step[axis]));
    } else if (low > 0 || high < 0) {
      return {1, 0};
    }
  }
  return {first, last};
}

/// The shadow within `box` along `direction`, on lines that are stacked along the unit vector `up`.
double shadow_area(const Solid& solid, const Box3& box, const Vec3& direction, const Vec3& up,
                   int lines) {
  const Vec3 right = cross3(up, direction);
  const auto seen = [&](const Vec3& point) {
    return Vec2{dot(point - box.center(), right), dot(point - box.center(), up)};
  };
  std::array<Vec2, 8> corners;
  Box2 frame;
  for (int i = 0; i < 8; ++i) {
    Vec3 corner;
    for (int axis = 0; axis < 3; ++axis) corner[axis] = (i >> axis & 1 ? box.high : box.low)[axis];
    corners[i] = seen(corner);
    frame = frame.joined({corners[i], corners[i]});
  }
  if (frame.size().x() == 0 || frame.size().y() == 0) return 0;

  Shadow shadow(frame, lines);
  std::vector<Vec2> flat;
  for_each_clipped(solid, box.grown(1e-13 * norm(box.size())), [&](std::span<const Vec3> polygon) {
    flat.resize(polygon.size());
    std::ranges::transform(polygon, flat.begin(), seen);
    shadow.add(flat);
  });
  if (solid.mesh() != nullptr) return shadow.area();

  // A ray may cross the box within the solid, and meet no surface there.
  Shadow of_box(frame, lines);
  for (const int base : {0, 7}) {
    for (const auto& [a, b] : {std::pair(1, 2), std::pair(2, 4), std::pair(4, 1)}) {
      of_box.add(
          std::array{corners[base], corners[base ^ a], corners[base ^ a ^ b], corners[base ^ b]});
    }
  }
  shadow.fill_gaps(of_box, [&](Vec2 place) {
    const Vec3 point = box.center() + place.x() * right + place.y() * up;
    const auto [first, last] = chord_in(box, point, direction);
    return first <= last && solid.signed_distance(point + (first + last) / 2 * direction, 0) < 0;
  });
  return shadow.area();
}

}  // namespace

double Solid::frontal_area(const Vec3& direction, const Box3& region) const {
  const Form& form = *form_;
  if (!form.bounds.overlaps(region)) return 0;
  const Box3 box = form.bounds.within(region);
  if (is_endless() && direction.z() == 0) {
    const bool is_whole = box.encloses({in_space(section().bounds().low, box.low.z()),
                                        in_space(section().bounds().high, box.high.z())});
    if (!is_whole || !section().view().is_ellipse()) {
      return shadow_area(*this, box, direction, {0, 0, 1}, 1);
    }
    const Pose facing{{}, section().pose().angle - std::atan2(direction.y(), direction.x())};
    return section().placed(facing).bounds().size().y() * box.size().z();
  }
  if (region.encloses(form.bounds)) {
    const Vec3 own = form.own_direction(direction), &half = form.half;
    const Vec3 faces{std::abs(own.x()) * half.y() * half.z(),
                     std::abs(own.y()) * half.z() * half.x(),
                     std::abs(own.z()) * half.x() * half.y()};
    if (form.kind == Form::Kind::ellipsoid) return std::numbers::pi * norm(faces);
    if (form.kind == Form::Kind::box) return 4 * (faces.x() + faces.y() + faces.z());
  }
  // Lines askew to any edge that a designer would draw make the sum over them second-order.
  const Vec3 askew = std::abs(direction.x()) < 0.6 ? Vec3{1, 0.31, 0.43} : Vec3{0.13, 1, -0.61};
  const Vec3 up = cross3(direction, askew);
  return shadow_area(*this, box, direction, up / norm(up), shadow_lines);
}

std::vector<Vec3> Solid::surface_points(const Box3& region) const {
  const auto for_each_piece = [&](const auto& visit) {
    for_each_clipped(*this, region, [&](std::span<const Vec3> polygon) {
      for (std::size_t i = 2; i < polygon.size(); ++i) {
        const Vec3 u = polygon[i - 1] - polygon[0], v = polygon[i] - polygon[0];
        visit(polygon[0], u, v, norm(cross3(u, v)));
      }
    });
  };
  double total = 0, passed = 0;
  for_each_piece([&](const Vec3&, const Vec3&, const Vec3&, double area) { total += area; });
  std::vector<Vec3> points;
  for_each_piece([&](const Vec3& corner, const Vec3& u, const Vec3& v, double area) {
    passed += area;
    // One point in each equal share of the area. Even steps could beat with rows of facets.
    const auto chance = [&](int which) { return (random_at({std::ssize(points), which}) + 1) / 2; };
    while ((static_cast<double>(points.size()) + chance(0)) * total < passed * surface_samples) {
      const double out = std::sqrt(chance(1)), across = chance(2);
      points.push_back(corner + out * ((1 - across) * u + across * v));
    }
  });
  return points;
}

std::vector<Edge> Solid::cut(int normal, double position, const Box3& region) const {
  if (position < region.low[normal] || position > region.high[normal]) return {};
  const int first_axis = normal == 0 ? 1 : 0, second_axis = normal == 2 ? 1 : 2;
  Box3 slab = region;
  slab.low[normal] = position;
  slab.high[normal] = position;
  if (is_endless() && normal == 2) slab.high[normal] += length();
  // A vertex in the plane counts as below it, unless the whole solid would then be.
  const double up = position < bounds().high[normal] ? 1 : -1;

  std::vector<Edge> edges;
  for_each_facet(slab, [&](const Triangle& facet) {
    std::array<Vec3, 2> ends;
    int found = 0;
    for (int i = 0; i < 3; ++i) {
      Vec3 a = facet[i], b = facet[(i + 1) % 3];
      if (up * a[normal] > up * b[normal]) std::swap(a, b);
      if (up * a[normal] > up * position || up * b[normal] <= up * position) continue;
      ends[found] = a + (position - a[normal]) / (b[normal] - a[normal]) * (b - a);
      ends[found++][normal] = position;
    }
    if (found == 0 || ends[0] == ends[1]) return;
    const Vec3 step = ends[1] - ends[0];
    const auto [enters, leaves] = chord_in(slab, ends[0], step);
    if (std::max(enters, 0.0) >= std::min(leaves, 1.0)) return;
    const Vec3 from = enters > 0 ? ends[0] + enters * step : ends[0];
    const Vec3 to = leaves < 1 ? ends[0] + leaves * step : ends[1];
    edges.push_back({{from[first_axis], from[second_axis]}, {to[first_axis], to[second_axis]}});
  });
  return edges;
}

}  // namespace wakeline
