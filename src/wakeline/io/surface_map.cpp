#include "wakeline/io/surface_map.hpp"

#include <functional>
#include <map>
#include <utility>

namespace wakeline {
namespace {

using MapPoint = SurfaceMap::Point;

/// A reversal of the shear counts if it reaches this share of the mean shear on both sides.
constexpr double least_reversed_shear = 0.01;

MapPoint between(const MapPoint& a, const MapPoint& b, double share) {
  const auto mix = [&](auto member) { return a.*member + share * (b.*member - a.*member); };
  return {mix(&MapPoint::at),    mix(&MapPoint::normal),     mix(&MapPoint::area),
          mix(&MapPoint::s),     mix(&MapPoint::pressure),   mix(&MapPoint::cp),
          mix(&MapPoint::shear), mix(&MapPoint::wall_shear), mix(&MapPoint::cf)};
}

/// Where a plane crosses one triangle: in by one edge and out by another, each from below it.
struct Crossing {
  std::array<std::uint32_t, 2> in, out;
  MapPoint middle;  ///< whose area is its length
  int next = -1;
  bool follows = false, is_taken = false;
};

std::vector<Crossing> crossings_of(const SurfaceMap& map, const Vec3& origin, const Vec3& normal) {
  const auto height = [&](std::uint32_t n) { return dot(map.points[n].at - origin, normal); };
  const auto on_plane = [&](const std::array<std::uint32_t, 2>& edge) {
    return between(map.points[edge[0]], map.points[edge[1]],
                   height(edge[0]) / (height(edge[0]) - height(edge[1])));
  };
  std::vector<Crossing> all;
  for (const auto& corners : map.triangles) {
    Crossing crossing{};
    bool is_cut = false;
    for (const int n : {0, 1, 2}) {
      const std::uint32_t from = corners[n], to = corners[(n + 1) % 3];
      if (height(from) < 0 && height(to) >= 0) crossing.in = {from, to};
      if (height(from) >= 0 && height(to) < 0) crossing.out = {to, from};
      is_cut = is_cut || (height(from) < 0) != (height(to) < 0);
    }
    if (!is_cut) continue;
    const MapPoint in = on_plane(crossing.in), out = on_plane(crossing.out);
    crossing.middle = between(in, out, 0.5);
    crossing.middle.area = norm(out.at - in.at);
    all.push_back(crossing);
  }
  return all;
}

/// Gives each crossing that has no next one that whose way in has the key of its way out. Where a
/// sheet offers both of its sides, it keeps to its own.
void link_crossings(std::vector<Crossing>& all, const auto& key_of) {
  std::multimap<std::decay_t<decltype(key_of(all[0].in))>, int> entries;
  for (int n = 0; n < std::ssize(all); ++n) {
    if (!all[n].follows) entries.emplace(key_of(all[n].in), n);
  }
  for (Crossing& crossing : all) {
    const auto [first, end] = entries.equal_range(key_of(crossing.out));
    if (crossing.next >= 0 || first == end) continue;
    const auto entry = std::ranges::max_element(first, end, {}, [&](const auto& each) {
      return dot(all[each.second].middle.normal, crossing.middle.normal);
    });
    all[crossing.next = entry->second].follows = true;
    entries.erase(entry);
  }
}

/// `span` points at the viewer who has the fluid on the left of the way along the section.
MapPoint along_section(MapPoint point, const Vec3& span) {
  point.normal = point.normal / norm(point.normal);
  const Vec3 along = cross3(point.normal, span);
  const double per_shear = point.wall_shear > 0 ? point.cf / point.wall_shear : 0;
  point.wall_shear = norm(along) > 0 ? dot(point.shear, along) / norm(along) : 0;
  point.cf = per_shear * point.wall_shear;
  return point;
}

/// The points of a line. A closed one starts and ends where the shear's sign is beyond doubt.
std::vector<MapPoint> from_the_strongest(const SurfaceMap& outline,
                                         std::span<const std::uint32_t> line) {
  std::vector<MapPoint> points(line.size());
  std::ranges::transform(line, points.begin(), [&](std::uint32_t n) { return outline.points[n]; });
  if (line.size() < 2 || line.front() != line.back()) return points;
  const auto strength = [](const MapPoint& point) { return std::abs(point.wall_shear); };
  std::rotate(points.begin(), std::ranges::max_element(points, {}, strength), points.end() - 1);
  points.back() = points.front();
  return points;
}

void add_reversals(std::span<const MapPoint> line, double least_shear, ShearReversals& all) {
  double way = 0;               // of the last shear that counted
  std::vector<MapPoint> zeros;  // since then
  for (std::size_t n = 0; n < line.size(); ++n) {
    const MapPoint& last = line[n > 0 ? n - 1 : 0];
    MapPoint next = line[n];
    if (next.s < last.s) next.s = last.s + (last.area + next.area) / 2;
    if ((next.wall_shear > 0) != (last.wall_shear > 0))
      zeros.push_back(between(last, next, last.wall_shear / (last.wall_shear - next.wall_shear)));
    if (std::abs(next.wall_shear) <= least_shear) continue;
    if (way * next.wall_shear < 0)
      (way > 0 ? all.separations : all.attachments).push_back(zeros[zeros.size() / 2]);
    zeros.clear();
    way = next.wall_shear;
  }
}

}  // namespace

SurfaceMap section_of(const SurfaceMap& map, const Vec3& origin, const Vec3& downstream,
                      const Vec3& up) {
  const Vec3 span = cross3(downstream, up);
  std::vector<Crossing> all = crossings_of(map, origin, span);
  std::ranges::stable_sort(all, {},
                           [&](const Crossing& at) { return dot(at.middle.at, downstream); });
  link_crossings(all, std::identity());
  // Across a sharp edge, the points are in the same places and are not the same.
  link_crossings(all, [&](const std::array<std::uint32_t, 2>& edge) {
    return std::pair(map.points[edge[0]].at.components, map.points[edge[1]].at.components);
  });

  SurfaceMap section{map.name};
  double s = 0;
  for (const bool is_closed : {false, true}) {
    for (int first = 0; first < std::ssize(all); ++first) {
      if (all[first].is_taken || all[first].follows != is_closed) continue;
      std::vector<std::uint32_t>& line = section.lines.emplace_back();
      for (int n = first; n >= 0 && !std::exchange(all[n].is_taken, true); n = all[n].next) {
        line.push_back(section.points.size());
        MapPoint& point = section.points.emplace_back(along_section(all[n].middle, span));
        point.s = s + point.area / 2;
        s += point.area;
      }
      if (is_closed) line.push_back(line.front());
    }
  }
  return section;
}

ShearReversals shear_reversals(const SurfaceMap& outline) {
  double length = 0, integral = 0;
  for (const MapPoint& point : outline.points) {
    length += point.area;
    integral += point.area * std::abs(point.wall_shear);
  }
  ShearReversals all;
  for (const std::vector<std::uint32_t>& line : outline.lines)
    add_reversals(from_the_strongest(outline, line), least_reversed_shear * integral / length, all);
  for (auto* points : {&all.separations, &all.attachments})
    std::ranges::sort(*points, {}, &MapPoint::s);
  return all;
}

}  // namespace wakeline
