#pragma once

#include "wakeline/schema/inputs.hpp"
#include "wakeline/wind/case/site/height_file.hpp"

namespace wakeline::cases {

/// Lays a case's layout and its terrain file on the domain. If the layout lies on the terrain, they
/// share their coordinates, and so move and turn together. All throw InputError.
class Site {
 public:
  Site(Node& root, InputReader& inputs, std::vector<std::string>& warnings);

  /// As read_layout gives it. Null without a farm.
  const Node* layout() const { return layout_ ? &*layout_ : nullptr; }
  /// For a domain of that size. It comes before any call of place_of().
  MapFrame fit_terrain(const MapExtent& map, Vec2 size, std::vector<std::string>& warnings);
  /// Of a row of the layout, in the domain.
  Vec2 place_of(const Node& row, Vec2 size) const;
  /// Whether sharing coordinates has moved the farm or the terrain.
  bool is_lined_up() const { return is_lined_up_; }

 private:
  bool lies_on(const MapExtent& map) const;
  /// The layout's own frame, with no terrain to follow.
  MapFrame centered(Vec2 size) const { return {middle_, center_.value_or(size / 2), turn_}; }

  std::optional<Node> layout_;
  std::optional<Vec2> center_, origin_;
  Vec2 middle_;  ///< of the layout
  double turn_ = 0;
  std::optional<MapFrame> shared_;
  bool is_lined_up_ = false;
};

}  // namespace wakeline::cases
