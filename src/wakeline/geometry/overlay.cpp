#include "wakeline/geometry/overlay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <utility>

#include "wakeline/core/error.hpp"
#include "wakeline/geometry/edge_tree.hpp"
#include "wakeline/geometry/limits.hpp"

namespace wakeline {
namespace {

using geos::context;

/// What GEOS spends on these, in comparisons of two edges.
constexpr double steps_an_edge = 10, steps_a_ring = 100, steps_a_pair_of_rings = 5;

/// Slivers between crossing edges can defeat floating point. Rounding to a grid is slower, but
/// sure.
constexpr double sliver_grid = 0x1p-44;

Area area_of(const geos::Geometry& geometry) {
  Area area;
  for (geos::Geometry& part : geos::polygons_in(geometry)) {
    const Box2 bounds = bounds_of(geos::rings_of(part).front());
    area.push_back({std::move(part), bounds});
  }
  return area;
}

geos::Geometry geometry_of(const Area& area) {
  std::vector<geos::Geometry> polygons(area.size());
  std::ranges::transform(area, polygons.begin(), &Island::polygon);
  return geos::polygons(polygons);
}

Box2 box_around(const Area& area) {
  Box2 box = area.front().bounds;
  for (const Island& island : area) box = box.joined(island.bounds);
  return box;
}

/// Removes and returns the islands that `box` reaches.
Area take_near(Area& area, const Box2& box) {
  const auto near = std::partition(
      area.begin(), area.end(), [&](const Island& island) { return !island.bounds.overlaps(box); });
  Area taken(std::make_move_iterator(near), std::make_move_iterator(area.end()));
  area.erase(near, area.end());
  return taken;
}

bool straddles(const Edge& edge, const Edge& line) {
  return line.side(edge.from) * line.side(edge.to) < 0;
}

int winding_about(Vec2 point, const EdgeTree& tree, Overlay& overlay) {
  const Box2 ray{point, {HUGE_VAL, point.y()}};
  int winding = 0;
  tree.search([&](const Box2& box) { return box.overlaps(ray); },
              [&](const Edge& edge) {
                overlay.spend(1);
                const bool ends_above = edge.to.y() > point.y();
                if (ends_above == (edge.from.y() > point.y())) return;
                if (ends_above == (edge.side(point) > 0)) winding += ends_above ? 1 : -1;
              });
  return winding;
}

std::pair<double, double> height_then_x(Vec2 point) { return {point.y(), point.x()}; }

/// Without vertices inside a level edge, and starting with the lowest edge on its left.
Ring in_standard_form(const Ring& ring) {
  Ring kept;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const double before = ring[(i + ring.size() - 1) % ring.size()].y();
    const double after = ring[(i + 1) % ring.size()].y();
    if (before != ring[i].y() || after != ring[i].y()) kept.push_back(ring[i]);
  }
  auto first = std::ranges::min_element(kept, {}, height_then_x);
  if (signed_area(kept) > 0) first = std::prev(first == kept.begin() ? kept.end() : first);
  std::rotate(kept.begin(), first, kept.end());
  return kept;
}

}  // namespace

std::vector<Ring> rings_of(const Area& area) {
  std::vector<Ring> rings;
  for (const Island& island : area) {
    for (Ring& ring : geos::rings_of(island.polygon)) rings.push_back(std::move(ring));
  }
  return rings;
}

// GEOS knows no winding numbers, so each face between the rings is tried at one point.
Area Overlay::fill(std::vector<Ring> rings, FillRule rule) {
  for (Ring& ring : rings) ring = without_repeats(std::move(ring));
  std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
  if (rings.empty()) return {};
  const double crossings_before = crossings_;
  charge(rings);
  if (rings.size() == 1) {
    const geos::Geometry simple = geos::polygon(rings.front());
    if (!geos::flaw_in(simple)) return area_of(simple);
  }
  const EdgeStore edges(rings);
  for (Ring& ring : rings) ring.push_back(ring.front());
  const geos::Geometry edge_lines = geos::lines(rings);
  const geos::Geometry cut =
      geos::owned(crossings_ == crossings_before
                      ? GEOSUnaryUnion_r(context(), edge_lines.get())
                      : GEOSUnaryUnionPrec_r(context(), edge_lines.get(), sliver_grid));
  std::vector<Area> filled;
  for (const geos::Geometry& face : geos::faces_of(cut)) {
    const geos::Geometry inside = geos::owned(GEOSPointOnSurface_r(context(), face.get()));
    // The middle of a face may lie right on a spike that goes in and comes back.
    const Vec2 point = geos::points_of(inside).at(0) + 1e-13 * Vec2{1, std::numbers::pi};
    const int winding = winding_about(point, edges.tree(), *this);
    if ((rule == FillRule::nonzero ? winding : winding % 2) != 0) filled.push_back(area_of(face));
  }
  return united(std::move(filled));
}

Area Overlay::united(std::vector<Area> areas) {
  std::erase_if(areas, [](const Area& area) { return area.empty(); });
  return areas.empty() ? Area{} : union_of(areas, 0);
}

// Neighbours are united first, so that edges which end up inside are soon gone.
Area Overlay::union_of(std::span<Area> areas, std::size_t axis) {
  if (areas.size() == 1) return std::move(areas.front());
  const std::size_t half = areas.size() / 2;
  std::ranges::nth_element(areas, areas.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [axis](const Area& area) { return area.front().bounds.center()[axis]; });
  Area all = union_of(areas.first(half), 1 - axis);
  Area second = union_of(areas.subspan(half), 1 - axis);
  Area near = take_near(all, box_around(second));
  if (!near.empty()) {
    const Area others = take_near(second, box_around(near));
    if (!others.empty()) near = apply(GEOSUnion_r, GEOSUnionPrec_r, near, others);
  }
  std::ranges::move(near, std::back_inserter(all));
  std::ranges::move(second, std::back_inserter(all));
  return all;
}

Area Overlay::without(Area area, const Area& removed) {
  if (removed.empty()) return area;
  const Area near = take_near(area, box_around(removed));
  if (near.empty()) return area;
  std::ranges::move(apply(GEOSDifference_r, GEOSDifferencePrec_r, near, removed),
                    std::back_inserter(area));
  return area;
}

Area Overlay::apply(Operation exact, RoundedOperation rounded, const Area& a, const Area& b) {
  std::vector<Ring> rings = rings_of(a);
  std::ranges::move(rings_of(b), std::back_inserter(rings));
  charge(rings);
  const geos::Geometry first = geometry_of(a), second = geometry_of(b);
  GEOSGeometry* result = exact(context(), first.get(), second.get());
  if (result == nullptr) result = rounded(context(), first.get(), second.get(), sliver_grid);
  return area_of(geos::owned(result));
}

geos::Geometry Overlay::network(const std::vector<geos::Line>& lines) {
  std::vector<Ring> there_and_back = lines;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    there_and_back[i].insert(there_and_back[i].end(), lines[i].rbegin() + 1, lines[i].rend() - 1);
  }
  charge(there_and_back, 2);
  return geos::owned(GEOSUnaryUnion_r(context(), geos::lines(lines).get()));
}

std::vector<Ring> Overlay::outline(const Area& area) {
  if (area.empty()) return {};
  charge(rings_of(area));
  const Box2 box = box_around(area);
  const double largest = std::max({-box.low.x(), -box.low.y(), box.high.x(), box.high.y()});
  const double grid = std::ldexp(1.0, std::max(std::ilogb(largest), -100) - 36);
  std::vector<Ring> rings = rings_of(
      area_of(geos::owned(GEOSGeom_setPrecision_r(context(), geometry_of(area).get(), grid, 0))));
  std::size_t vertices = 0;
  for (Ring& ring : rings) {
    ring = in_standard_form(ring);
    vertices += ring.size();
  }
  check_vertex_count(vertices, {});
  std::ranges::sort(rings, {}, [](const Ring& ring) {
    return std::minmax({height_then_x(ring[0]), height_then_x(ring[1])});
  });
  return rings;
}

void Overlay::charge(const std::vector<Ring>& rings, int copies) {
  const double share = 1.0 / (2 * copies * copies);  // each pair is met from both of its edges
  const EdgeStore edges(rings);
  std::vector<Ring> diagonals;
  for (const Ring& ring : rings) {
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
      const Edge edge{std::exchange(from, to), to};
      const Box2 reach = edge.bounds();
      int pairs = 0;
      edges.tree().search([&](const Box2& box) { return box.overlaps(reach); },
                          [&](const Edge& other) {
                            ++pairs;
                            if (straddles(edge, other) && straddles(other, edge))
                              crossings_ += share;
                          });
      spend(share * pairs + steps_an_edge / copies);
    }
    const Box2 box = bounds_of(ring);
    diagonals.push_back({box.low, box.high});
  }
  // To place a hole, GEOS tries every ring whose box holds it.
  const EdgeStore boxes(diagonals);
  for (const Ring& diagonal : diagonals) {
    int pairs = 0;
    boxes.tree().search([&](const Box2& box) { return box.contains(diagonal.front()); },
                        [&](const Edge&) { ++pairs; });
    spend(steps_a_ring + steps_a_pair_of_rings * pairs / 2);
  }
}

void Overlay::spend(double steps) {
  steps_ += steps;
  if (steps_ <= max_overlay_steps && crossings_ <= max_crossings) return;
  throw InputError({},
                   steps_ > max_overlay_steps
                       ? fmt::format("the outline is too intricate: tracing it takes over {} steps",
                                     max_overlay_steps)
                       : fmt::format("the outline is too intricate: its edges cross over {} times",
                                     max_crossings),
                   "simplify it, or divide it among several bodies");
}

Cover::Cover(const Area& area, double margin, Overlay& overlay) {
  std::vector<Area> grown;
  for (const Island& island : area) {
    overlay.charge(geos::rings_of(island.polygon));
    grown.push_back(area_of(geos::owned(GEOSBufferWithStyle_r(
        context(), island.polygon.get(), margin, 1, GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, 2))));
  }
  grown_ = geometry_of(overlay.united(std::move(grown)));
  index_ = {GEOSPrepare_r(context(), grown_.get()), [](const GEOSPreparedGeometry* index) {
              GEOSPreparedGeom_destroy_r(context(), index);
            }};
}

bool Cover::holds(const geos::Line& line) const {
  const geos::Geometry tried = line.size() == 1 ? geos::point(line.front()) : geos::line(line);
  return GEOSPreparedContainsProperly_r(context(), index_.get(), tried.get()) == 1;
}

}  // namespace wakeline
