#include "wakeline/wind/case/site/map.hpp"

#include <fmt/format.h>

#include "wakeline/schema/table/column_table.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/file_kind.hpp"
#include "wakeline/wind/case/site/gdal_raster.hpp"
#include "wakeline/wind/case/site/text_raster.hpp"

namespace wakeline::cases {
namespace {

Raster read_raster(Node& path, const TableForm& form, InputReader& inputs,
                   std::vector<std::string>& warnings) {
  const std::string remedy =
      "give a GeoTIFF, a Surfer grid, an ESRI ASCII grid or a table of points; gdal_translate and "
      "gdal_rasterize make the first";
  const FileKind kind = require_kind(path.text, {FileKind::text, FileKind::geotiff, FileKind::grd},
                                     "a map", path.where(), remedy);
  const InputReader::Input input = inputs.read(path, max_map_bytes);
  if (kind == FileKind::geotiff) return parse_geotiff(input.contents, input.file);
  // Surfer, GMT and ESRI's exports all use the name .grd.
  if (kind == FileKind::grd) {
    if (auto grid = parse_surfer_grid(input.contents, input.file)) return std::move(*grid);
    if (input.contents.starts_with("CDF") || input.contents.starts_with("\x89HDF"))
      throw InputError({input.file}, "this is a NetCDF grid, which is not read as a map", remedy);
  }
  return parse_text_raster(input.contents, input.file, form, warnings);
}

/// A map in feet often has its heights in feet too, and seldom says so.
void scale_to_metres(Map& heights, const Node* scale) {
  Raster& raster = heights.raster;
  const bool may_be_feet = heights.crs && !heights.crs->is_geographic() && heights.crs->unit() != 1;
  if (may_be_feet && scale == nullptr && !raster.unit) {
    throw InputError({raster.file},
                     "this map's coordinates are not in metres, and it gives its heights no unit",
                     "set terrain.scale = 0.3048 if they are in feet, or 1 if in metres");
  }
  const double metres = scale != nullptr ? scale->number : raster.unit.value_or(1);
  for (double& height : raster.values) height *= metres;
}

void take_logarithms(Raster& roughness) {
  constexpr double open_water = 2e-4;  // WAsP's maps mark it with 0
  for (double& length : roughness.values) {
    if (length < 0) {
      throw InputError({roughness.file}, fmt::format("this map has a roughness of {} m", length),
                       "give roughness lengths in metres, with 0 for water");
    }
    length = std::log(length == 0 ? open_water : length * roughness.unit.value_or(1));
  }
}

}  // namespace

std::string Map::extent_in_words() const {
  const Box2 box = raster.covered();
  return fmt::format("x from {:.10g} to {:.10g} and y from {:.10g} to {:.10g}", box.low.x(),
                     box.high.x(), box.low.y(), box.high.y());
}

Box2 Map::under(const Box2& plan, const MapFrame& frame) const {
  const auto in_file = [&](double along, double across) {
    const Vec2 point = to_file(frame.to_map({along, across}));
    return Box2{point, point};
  };
  return in_file(plan.low.x(), plan.low.y())
      .joined(in_file(plan.high.x(), plan.low.y()))
      .joined(in_file(plan.low.x(), plan.high.y()))
      .joined(in_file(plan.high.x(), plan.high.y()));
}

void Map::require_cover(const Box2& plan, const MapFrame& frame) const {
  const Box2 covered = raster.covered(), needed = under(plan, frame);
  for (int axis = 0; axis < 2; ++axis) {
    const double slack = (is_warped ? 1 : 1e-3) * raster.step()[axis];
    if (needed.low[axis] >= covered.low[axis] - slack &&
        needed.high[axis] <= covered.high[axis] + slack)
      continue;
    throw InputError(
        {raster.file},
        fmt::format("the {} cover {} from {:.10g} to {:.10g}, and the domain{} needs {:.10g} to "
                    "{:.10g}",
                    holds, "xy"[axis], covered.low[axis], covered.high[axis],
                    frame.turn != 0 ? ", turned to the wind," : "", needed.low[axis],
                    needed.high[axis]),
        fmt::format("use a larger file, or change terrain.origin or domain.size{}",
                    crs ? "" : "; for a file in degrees or feet, set terrain.crs"));
  }
}

double Map::mean_under(const Grid3& grid, const Cell3& column, const MapFrame& frame) const {
  const int samples = int(clamped(std::ceil(grid.spacing / resolution), 1, 16));
  double sum = 0;
  Block{{}, {samples, samples, 1}}.for_each([&](const Cell3& part) {
    const Vec2 cells{column[0] + (part[0] + 0.5) / samples, column[1] + (part[1] + 0.5) / samples};
    const Vec2 point = to_file(frame.to_map(in_plane(grid.origin) + grid.spacing * cells));
    sum += raster.at(point);
    if (!std::isnan(sum)) return;
    throw InputError({raster.file},
                     fmt::format("there is a hole at x = {:.10g}, y = {:.10g}, under the domain",
                                 point.x(), point.y()),
                     "fill it, as gdal_fillnodata does, or move terrain.origin");
  });
  return sum / squared(samples);
}

TerrainMaps::TerrainMaps(Node& terrain, InputReader& inputs, std::vector<std::string>& warnings) {
  if (Node* path = terrain.find("path"))
    heights = Map{"heights", read_raster(*path, heights_form(), inputs, warnings)};
  if (Node* path = terrain.find("roughness_path")) {
    log_roughness =
        Map{"roughness lengths", read_raster(*path, roughness_form(), inputs, warnings)};
    take_logarithms(log_roughness->raster);
  }

  const std::vector<Map*> maps = all();
  for (Map* map : maps) {
    if (!map->raster.crs.empty()) map->crs.emplace(map->raster.crs, Location{map->raster.file});
  }
  const auto has_crs = [](const Map* map) { return map->crs.has_value(); };
  std::optional<CoordinateSystem> for_the_rest;
  if (const Node* given = terrain.find("crs")) {
    for_the_rest.emplace(given->text, given->where());
    if (std::ranges::all_of(maps, has_crs))
      warnings.emplace_back("terrain.crs is not used, since no map lacks a coordinate system");
  } else if (const auto known = std::ranges::find_if(maps, has_crs); known != maps.end()) {
    for_the_rest = (*known)->crs;
  }
  for (Map* map : maps) {
    if (!map->crs) map->crs = for_the_rest;
  }
  if (heights) scale_to_metres(*heights, terrain.find("scale"));
}

std::vector<Map*> TerrainMaps::all() {
  std::vector<Map*> maps;
  if (heights) maps.push_back(&*heights);
  if (log_roughness) maps.push_back(&*log_roughness);
  return maps;
}

}  // namespace wakeline::cases
