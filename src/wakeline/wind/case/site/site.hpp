#pragma once

#include "wakeline/wind/case/site/map.hpp"
#include "wakeline/wind/case/turbines/layout.hpp"

namespace wakeline::cases {

/// Lays a case's layout and its maps on the domain. If the layout lies on the maps, they share
/// their coordinates, and so move and turn together. All throw InputError.
class Site {
 public:
  Site(Node& root, InputReader& inputs, std::vector<std::string>& warnings);

  /// Settles what depends on the domain's plan: nothing, if farm.center is set or there is no farm.
  void fit_to(const Box2& plan, std::vector<std::string>& warnings);

  /// Null without a farm.
  const Layout* layout() const { return layout_ ? &*layout_ : nullptr; }
  /// Of a row of the layout, in the domain.
  Vec2 place_of(const Node& row) const { return farm_frame_.to_domain(Layout::place_of(row)); }
  /// Whether sharing coordinates has moved the farm or the terrain.
  bool is_lined_up() const { return is_on_map_ && (!(center_ && origin_) || turn_ != 0); }

  /// The terrain file's height. Nothing without a file, off it, or in a hole.
  std::optional<double> height_at(Vec2 in_domain) const;
  /// Means over a column. Around a stream, holes and margins take the nearest value.
  double ground_under(const Grid3& grid, const Cell3& column) const {
    return maps_.heights->mean_under(grid, column, map_frame_);
  }
  double log_roughness_under(const Grid3& grid, const Cell3& column) const {
    return maps_.log_roughness->mean_under(grid, column, map_frame_);
  }
  /// Throws if the terrain file has no ground there.
  void require_ground(const std::string& turbine, Vec2 in_domain, const Location& where) const;

 private:
  void project();
  void set_frames(const Box2& plan);
  void keep_on_map(const Map& map, const Box2& plan);

  bool is_unbounded_;  ///< the domain is laid out around a stream, and may overhang the maps
  std::optional<Vec2> center_, origin_;  ///< the second in the first map's own coordinates
  std::optional<Layout> layout_;
  TerrainMaps maps_;
  std::optional<Raster> with_holes_;  ///< the heights as they were, if their holes are filled
  double turn_ = 0;
  bool is_on_map_ = false;
  MapFrame farm_frame_, map_frame_;
};

}  // namespace wakeline::cases
