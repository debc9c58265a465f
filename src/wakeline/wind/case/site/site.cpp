#include "wakeline/wind/case/site/site.hpp"

#include "wakeline/wind/case/turbines/layout.hpp"

namespace wakeline::cases {
namespace {

Vec2 on_map(const Node& row) { return {row.at("east").number, row.at("north").number}; }

std::optional<Vec2> optional_vector(const Node* table, const char* key) {
  const Node* value = table != nullptr ? table->find(key) : nullptr;
  return value != nullptr ? std::optional(value->vector()) : std::nullopt;
}

}  // namespace

Site::Site(Node& root, InputReader& inputs, std::vector<std::string>& warnings)
    : center_(optional_vector(root.find("farm"), "center")),
      origin_(optional_vector(root.find("terrain"), "origin")) {
  Node* farm = root.find("farm");
  if (farm == nullptr) return;
  const Node& rows = layout_.emplace(read_layout(*farm, inputs, warnings));
  for (const Node& row : rows.children) middle_ += on_map(row);
  middle_ = middle_ / double(rows.children.size());
  turn_ = radians(farm->at("wind_from").number - 270);
}

/// A layout about its own origin may touch a map that starts at zero, and yet not belong on it.
bool Site::lies_on(const MapExtent& map) const {
  if (!layout_) return false;
  const auto is_inside = [&](const Node& row) {
    return map.covered.grown(-map.step).contains(on_map(row));
  };
  const bool is_projected = norm(map.covered.low) > norm(map.covered.high - map.covered.low);
  return is_projected ? std::ranges::any_of(layout_->children, is_inside)
                      : std::ranges::all_of(layout_->children, is_inside);
}

MapFrame Site::fit_terrain(const MapExtent& map, Vec2 size, std::vector<std::string>& warnings) {
  if (!lies_on(map)) {
    if (layout_ && !center_) {
      warnings.emplace_back(
          "farm.layout does not lie on terrain.path, so the farm is put in the middle of the "
          "domain and turns without the terrain; give both in the same coordinates, or set "
          "farm.center");
    }
    return {origin_.value_or(map.corner), {}};
  }

  MapFrame frame = centered(size);
  if (origin_) {
    frame.on_map = *origin_ + frame.in_domain;
  } else if (!center_) {
    // The farm is as near the middle as the map's edges allow.
    const double cosine = std::abs(std::cos(turn_)), sine = std::abs(std::sin(turn_));
    const Vec2 half =
        Vec2{cosine * size.x() + sine * size.y(), sine * size.x() + cosine * size.y()} / 2;
    for (int axis = 0; axis < 2; ++axis) {
      frame.on_map[axis] = std::max(std::min(middle_[axis], map.covered.high[axis] - half[axis]),
                                    map.covered.low[axis] + half[axis]);
    }
  }
  if (!(center_ && origin_)) shared_ = frame;
  is_lined_up_ = shared_ || turn_ != 0;
  return frame;
}

Vec2 Site::place_of(const Node& row, Vec2 size) const {
  return shared_.value_or(centered(size)).to_domain(on_map(row));
}

}  // namespace wakeline::cases
