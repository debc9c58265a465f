#pragma once

#include "wakeline/grid/grid.hpp"
#include "wakeline/schema/inputs.hpp"
#include "wakeline/wind/case/site/raster.hpp"

namespace wakeline::cases {

/// How a map lies in the domain: one of its points in both, and its turn about that.
struct MapFrame {
  Vec2 on_map, in_domain;
  double turn = 0;

  Vec2 to_domain(Vec2 point) const { return in_domain + rotated(point - on_map, turn); }
  Vec2 to_map(Vec2 point) const { return on_map + rotated(point - in_domain, -turn); }
};

/// Lays a case's layout and its terrain file on the domain. If the layout lies on the terrain, they
/// share their coordinates, and so move and turn together. All throw InputError.
class Site {
 public:
  Site(Node& root, InputReader& inputs, std::vector<std::string>& warnings);

  /// Settles what depends on the domain's plan: nothing, if farm.center is set or there is no farm.
  void fit_to(const Box2& plan, std::vector<std::string>& warnings);

  /// As read_layout gives it. Null without a farm.
  const Node* layout() const { return layout_ ? &*layout_ : nullptr; }
  /// Of a row of the layout, in the domain.
  Vec2 place_of(const Node& row) const;
  /// Whether sharing coordinates has moved the farm or the terrain.
  bool is_lined_up() const { return is_on_map_ && (!(center_ && origin_) || turn_ != 0); }

  /// The terrain file's height. Nothing without a file, off it, or in a hole.
  std::optional<double> height_at(Vec2 in_domain) const;
  /// Its mean over a column. Around a stream, holes and margins take the nearest height.
  double ground_under(const Grid3& grid, const Cell3& column) const;
  /// Throws if the terrain file has no ground there.
  void require_ground(const std::string& turbine, Vec2 in_domain, const Location& where) const;

 private:
  bool layout_lies_on(const Raster& map) const;
  void set_frames(const Box2& plan);
  void require_cover(const Box2& plan) const;

  bool is_unbounded_;  ///< the domain is laid out around a stream, and may overhang the map
  std::optional<Vec2> center_, origin_;
  std::optional<Node> layout_;
  std::optional<Raster> heights_, filled_;
  Vec2 middle_;  ///< of the layout
  double turn_ = 0;
  bool is_on_map_ = false;
  MapFrame farm_frame_, map_frame_;
};

}  // namespace wakeline::cases
