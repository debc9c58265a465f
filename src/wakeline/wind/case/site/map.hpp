#pragma once

#include "wakeline/grid/grid.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/wind/case/site/coordinates.hpp"
#include "wakeline/wind/case/site/raster.hpp"

namespace wakeline::cases {

/// How the site's plane lies in the domain: one of its points in both, and its turn about that.
struct MapFrame {
  Vec2 on_map, in_domain;
  double turn = 0;

  Vec2 to_domain(Vec2 point) const { return in_domain + rotated(point - on_map, turn); }
  Vec2 to_map(Vec2 point) const { return on_map + rotated(point - in_domain, -turn); }
};

/// A raster on the site's plane, which is in metres. All throw InputError.
struct Map {
  std::string_view holds;  ///< such as "heights", for messages
  Raster raster;
  std::optional<CoordinateSystem> crs;
  /// Between the plane and the raster's coordinates.
  Reprojection to_file = std::identity(), from_file = std::identity();
  bool is_warped = false;  ///< straight lines on the plane are not quite straight in the file
  double resolution = 0;   ///< the lesser of its steps, on the plane

  /// What the raster covers of its own coordinates, in words.
  std::string extent_in_words() const;
  /// The least box in the raster's coordinates that holds a domain's plan.
  Box2 under(const Box2& plan, const MapFrame& frame) const;
  void require_cover(const Box2& plan, const MapFrame& frame) const;
  /// Over a column of any grid over the domain.
  double mean_under(const Grid3& grid, const Cell3& column, const MapFrame& frame) const;
};

/// The heights of terrain.path in metres, and ln z0 of terrain.roughness_path.
struct TerrainMaps {
  TerrainMaps() = default;
  TerrainMaps(Node& terrain, InputReader& inputs, std::vector<std::string>& warnings);

  /// Those that there are. The first is the one that terrain.origin refers to.
  std::vector<Map*> all();

  std::optional<Map> heights, log_roughness;
};

}  // namespace wakeline::cases
