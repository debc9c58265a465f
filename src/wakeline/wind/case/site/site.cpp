#include "wakeline/wind/case/site/site.hpp"

#include <fmt/format.h>

#include "wakeline/wind/case/site/common_plane.hpp"

namespace wakeline::cases {
namespace {

std::optional<Vec2> optional_vector(const Node* value) {
  return value != nullptr ? std::optional(value->vector()) : std::nullopt;
}

void check_terrain_keys(const Node& terrain) {
  const auto has = [&](const char* key) { return terrain.find(key) != nullptr; };
  if (has("path") || has("roughness_path")) return;
  for (const char* key : {"origin", "crs"}) {
    if (!has(key)) continue;
    throw InputError(terrain.at(key).where_key(),
                     fmt::format("terrain.{} needs path or roughness_path beside it", key),
                     fmt::format("add one, or remove {}", key));
  }
  if (has("height") || has("roughness")) return;
  throw InputError(terrain.where(), "terrain needs height, path, roughness or roughness_path",
                   "set height to a formula in x and y, or path to a map");
}

/// With no domain to cover, a map in degrees would pass for a tiny one in metres.
void check_metres(const Map& map) {
  const Box2 covered = map.raster.covered();
  if (map.crs || map.resolution > 0.02 || !Box2{{-360, -91}, {360, 91}}.encloses(covered)) return;
  throw InputError({map.raster.file},
                   "this map seems to be in degrees, and has no coordinate system",
                   R"(set terrain.crs, which is "EPSG:4326" for WGS 84)");
}

}  // namespace

Site::Site(Node& root, InputReader& inputs, std::vector<std::string>& warnings)
    : is_unbounded_(root.find("stream") != nullptr),
      center_(optional_vector(root.find_path("farm.center"))),
      origin_(optional_vector(root.find_path("terrain.origin"))) {
  if (Node* farm = root.find("farm")) {
    layout_ = read_layout(*farm, inputs, warnings);
    turn_ = radians(farm->at("wind_from").number - 270);
  }
  if (Node* terrain = root.find("terrain")) {
    check_terrain_keys(*terrain);
    maps_ = TerrainMaps(*terrain, inputs, warnings);
  }
  if (is_unbounded_ && layout_ && origin_) {
    throw InputError(root.find_path("terrain.origin")->where_key(),
                     "around a stream, the layout places the terrain", "remove terrain.origin");
  }
  project();
  set_frames({});
  if (!is_unbounded_) return;
  if (maps_.heights && maps_.heights->raster.has_holes()) with_holes_ = maps_.heights->raster;
  for (Map* map : maps_.all()) {
    check_metres(*map);
    map->raster.fill_holes();
  }
}

void Site::project() {
  const std::vector<Map*> maps = maps_.all();
  if (layout_ && !maps.empty()) {
    // Plain numbers beside a map in degrees or feet are more likely to lack their system than to
    // be a farm that stands anywhere.
    const std::optional<CoordinateSystem>& crs = maps.front()->crs;
    const bool may_stand_apart = !is_unbounded_ && (center_ || !crs || crs->unit() == 1);
    is_on_map_ = relate_layout(*layout_, *maps.front(), may_stand_apart);
  }
  if (layout_ && layout_->crs) {
    project_about_layout(*layout_, maps);
  } else if (!maps.empty()) {
    project_along_first(maps, origin_.value_or(maps.front()->raster.covered().center()));
  }
}

void Site::set_frames(const Box2& plan) {
  if (layout_) farm_frame_ = {layout_->middle(), center_.value_or(plan.center()), turn_};
  if (maps_.all().empty()) return;
  const Map& map = *maps_.all().front();
  if (!is_on_map_) {
    map_frame_ = {map.from_file(origin_.value_or(map.raster.corner)), {}};
    return;
  }
  map_frame_ = farm_frame_;
  if (origin_) {
    map_frame_.on_map = map.from_file(*origin_) + map_frame_.in_domain;
  } else if (!center_) {
    keep_on_map(map, plan);
  }
  if (!(center_ && origin_)) farm_frame_ = map_frame_;
}

/// The farm stays as near the domain's middle as the map's edges allow.
void Site::keep_on_map(const Map& map, const Box2& plan) {
  const Box2 covered = map.raster.covered(), needed = map.under(plan, map_frame_);
  Vec2 shift;
  for (int axis = 0; axis < 2; ++axis) {
    shift[axis] = std::max(std::min(0.0, covered.high[axis] - needed.high[axis]),
                           covered.low[axis] - needed.low[axis]);
  }
  if (shift != Vec2{}) map_frame_.on_map = map.from_file(map.to_file(map_frame_.on_map) + shift);
}

void Site::fit_to(const Box2& plan, std::vector<std::string>& warnings) {
  set_frames(plan);
  if (is_unbounded_ || maps_.all().empty()) return;
  if (layout_ && !is_on_map_ && !center_) {
    warnings.push_back(fmt::format(
        "farm.layout does not lie on terrain.{}, so the farm is put in the middle of the domain "
        "and turns without the terrain; give both in the same coordinates, or set farm.center",
        maps_.heights ? "path" : "roughness_path"));
  }
  for (const Map* map : maps_.all()) map->require_cover(plan, map_frame_);
}

std::optional<double> Site::height_at(Vec2 in_domain) const {
  if (!maps_.heights) return std::nullopt;
  const Raster& heights = with_holes_ ? *with_holes_ : maps_.heights->raster;
  const Vec2 point = maps_.heights->to_file(map_frame_.to_map(in_domain));
  const double height = heights.at(point);
  if (std::isnan(height) || !heights.covered().contains(point)) return std::nullopt;
  return height;
}

void Site::require_ground(const std::string& turbine, Vec2 in_domain, const Location& where) const {
  if (!maps_.heights || !is_unbounded_ || height_at(in_domain)) return;
  const Map& map = *maps_.heights;
  const Vec2 point = map.to_file(map_frame_.to_map(in_domain));
  const std::string place = fmt::format("({:.10g}, {:.10g})", point.x(), point.y());
  if (map.raster.covered().contains(point)) {
    throw InputError(
        where, fmt::format("turbine \"{}\" stands on a hole in the terrain, at {}", turbine, place),
        "move it, or fill the hole, as gdal_fillnodata does");
  }
  throw InputError(where,
                   fmt::format("turbine \"{}\" stands off the terrain, at {}; the heights cover {}",
                               turbine, place, map.extent_in_words()),
                   "move it, or use a larger map");
}

}  // namespace wakeline::cases
