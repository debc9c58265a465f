#include "wakeline/wind/case/site/common_plane.hpp"

#include <fmt/format.h>

namespace wakeline::cases {
namespace {

/// National grids and UTM are nearer than this to true scale. Web Mercator is not.
constexpr double grid_scale_tolerance = 0.005;

/// A layout about its own origin may touch a map that starts at zero, and yet not belong on it.
bool rows_lie_on(const Layout& layout, const Raster& raster, const Reprojection& to_file,
                 bool may_stand_apart) {
  const Box2 covered = raster.covered();
  const double margin = may_stand_apart ? std::max(raster.step().x(), raster.step().y()) : 0;
  const auto is_inside = [&](const Node& row) {
    const Vec2 point = to_file(Layout::place_of(row));
    return !std::isnan(point.x()) && covered.grown(-margin).contains(point);
  };
  return !may_stand_apart || norm(covered.low) > norm(covered.size())
             ? std::ranges::any_of(layout.rows.children, is_inside)
             : std::ranges::all_of(layout.rows.children, is_inside);
}

InputError layout_off_map(const Layout& layout, const Map& map, const Reprojection& to_file,
                          const std::string& remedy) {
  const Node& first = layout.rows.children.front();
  const Vec2 point = to_file(Layout::place_of(first));
  return {first.where(),
          fmt::format("the layout is off the terrain: {} stands at ({:.10g}, {:.10g}), and the {} "
                      "cover {}",
                      first.path, point.x(), point.y(), map.holds, map.extent_in_words()),
          remedy};
}

void measure_resolution(Map& map, Vec2 on_plane) {
  const Vec2 point = map.to_file(on_plane), step = map.raster.step();
  const auto length = [&](Vec2 of) {
    return norm(map.from_file(point + of) - map.from_file(point));
  };
  map.resolution = std::min(length({step.x(), 0}), length({0, step.y()}));
  if (map.resolution > 0) return;
  throw InputError({map.raster.file}, "the site lies beyond this map's coordinate system",
                   "use a map of the site, and check terrain.crs");
}

}  // namespace

bool relate_layout(Layout& layout, Map& map, bool may_stand_apart) {
  if (layout.crs && map.crs) {
    const Reprojection to_file = layout.crs->to(*map.crs);
    if (rows_lie_on(layout, map.raster, to_file, false)) return true;
    throw layout_off_map(layout, map, to_file,
                         "use a map of the site, and check farm.crs and terrain.crs");
  }
  const bool are_metres =
      (!layout.crs || layout.crs->unit() == 1) && (!map.crs || map.crs->unit() == 1);
  may_stand_apart = may_stand_apart && !layout.crs;
  if (are_metres && rows_lie_on(layout, map.raster, std::identity(), may_stand_apart)) {
    if (!layout.crs) layout.crs = map.crs;
    map.crs = layout.crs;
    return true;
  }
  if (layout.crs) {
    throw InputError({map.raster.file},
                     "this map has no coordinate system, so the layout cannot be placed on it",
                     R"(set terrain.crs to the map's, such as "EPSG:32612")");
  }
  if (may_stand_apart) return false;
  throw layout_off_map(layout, map, std::identity(),
                       fmt::format("use a map of the site, or name the layout's coordinate system "
                                   "in farm.crs{}",
                                   map.crs ? "" : " and the map's in terrain.crs"));
}

void project_about_layout(Layout& layout, std::span<Map* const> maps) {
  const CoordinateSystem plane =
      layout.crs->plane_about(layout.middle(layout.crs->is_geographic()));
  const Reprojection to_plane = layout.crs->to(plane);
  for (Node& row : layout.rows.children) {
    const Vec2 given = Layout::place_of(row), point = to_plane(given);
    if (std::isnan(point.x())) {
      throw InputError(row.where(),
                       fmt::format("({:.10g}, {:.10g}) is too far from the other turbines to map",
                                   given.x(), given.y()),
                       "correct it, and check farm.crs");
    }
    row.set_number("east", point.x());
    row.set_number("north", point.y());
  }
  for (Map* map : maps) {
    const CoordinateSystem& own = map->crs ? *map->crs : *layout.crs;
    map->to_file = plane.to(own);
    map->from_file = own.to(plane);
    map->is_warped = true;
    measure_resolution(*map, {});
  }
}

void project_along_first(std::span<Map* const> maps, Vec2 point) {
  Map& first = *maps.front();
  for (Map* map : maps) map->resolution = std::min(map->raster.step().x(), map->raster.step().y());
  if (!first.crs) return;

  const Vec2 scale = first.crs->scale_at(point);
  if (std::max(std::abs(scale.x() - 1), std::abs(scale.y() - 1)) > grid_scale_tolerance) {
    first.to_file = [scale](Vec2 at) { return Vec2{at.x() / scale.x(), at.y() / scale.y()}; };
    first.from_file = [scale](Vec2 at) { return Vec2{at.x() * scale.x(), at.y() * scale.y()}; };
    measure_resolution(first, first.from_file(point));
  }
  for (Map* map : maps.subspan(1)) {
    map->to_file = [inner = first.to_file, outer = first.crs->to(*map->crs)](Vec2 at) {
      return outer(inner(at));
    };
    map->from_file = [inner = map->crs->to(*first.crs), outer = first.from_file](Vec2 at) {
      return outer(inner(at));
    };
    map->is_warped = true;
    measure_resolution(*map, first.from_file(point));
  }
}

}  // namespace wakeline::cases
