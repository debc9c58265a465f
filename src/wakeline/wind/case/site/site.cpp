#include "wakeline/wind/case/site/site.hpp"

#include <fmt/format.h>

#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/text_raster.hpp"
#include "wakeline/wind/case/turbines/layout.hpp"

namespace wakeline::cases {
namespace {

Vec2 on_map(const Node& row) { return {row.at("east").number, row.at("north").number}; }

std::optional<Vec2> optional_vector(const Node* value) {
  return value != nullptr ? std::optional(value->vector()) : std::nullopt;
}

}  // namespace

Site::Site(Node& root, InputReader& inputs, std::vector<std::string>& warnings)
    : is_unbounded_(root.find("stream") != nullptr),
      center_(optional_vector(root.find_path("farm.center"))),
      origin_(optional_vector(root.find_path("terrain.origin"))) {
  if (Node* farm = root.find("farm")) {
    const Node& rows = layout_.emplace(read_layout(*farm, inputs, warnings));
    for (const Node& row : rows.children) middle_ += on_map(row);
    middle_ = middle_ / double(rows.children.size());
    turn_ = radians(farm->at("wind_from").number - 270);
  }
  if (root.find_path("terrain.path") != nullptr) {
    const auto input = inputs.read(root.at("terrain").at("path"), max_height_file_bytes);
    heights_ = parse_text_raster(input.contents, input.file, warnings);
    is_on_map_ = layout_ && layout_lies_on(*heights_);
    if (is_unbounded_ && layout_ && !is_on_map_) {
      throw InputError(root.at("farm").at("layout").where(),
                       "farm.layout does not lie on terrain.path",
                       "give both in the same coordinates");
    }
    if (is_unbounded_) filled_.emplace(*heights_).fill_holes();
  }
  set_frames({});
}

/// A layout about its own origin may touch a map that starts at zero, and yet not belong on it.
bool Site::layout_lies_on(const Raster& map) const {
  const Box2 covered = map.covered();
  const auto is_inside = [&](const Node& row) {
    return covered.grown(-std::max(map.step().x(), map.step().y())).contains(on_map(row));
  };
  const bool is_projected = norm(covered.low) > norm(covered.size());
  return is_projected || is_unbounded_ ? std::ranges::any_of(layout_->children, is_inside)
                                       : std::ranges::all_of(layout_->children, is_inside);
}

void Site::set_frames(const Box2& plan) {
  farm_frame_ = map_frame_ = {middle_, center_.value_or(plan.center()), turn_};
  if (!heights_) return;
  if (!is_on_map_) {
    map_frame_ = {origin_.value_or(heights_->corner), {}};
    return;
  }
  if (origin_) {
    map_frame_.on_map = *origin_ + map_frame_.in_domain;
  } else if (!center_) {
    // The farm is as near the middle as the map's edges allow.
    const double cosine = std::abs(std::cos(turn_)), sine = std::abs(std::sin(turn_));
    const Vec2 size = plan.size();
    const Vec2 half =
        Vec2{cosine * size.x() + sine * size.y(), sine * size.x() + cosine * size.y()} / 2;
    const Box2 covered = heights_->covered();
    for (int axis = 0; axis < 2; ++axis) {
      map_frame_.on_map[axis] = std::max(std::min(middle_[axis], covered.high[axis] - half[axis]),
                                         covered.low[axis] + half[axis]);
    }
  }
  if (!(center_ && origin_)) farm_frame_ = map_frame_;
}

void Site::fit_to(const Box2& plan, std::vector<std::string>& warnings) {
  set_frames(plan);
  if (!heights_ || is_unbounded_) return;
  if (layout_ && !is_on_map_ && !center_) {
    warnings.emplace_back(
        "farm.layout does not lie on terrain.path, so the farm is put in the middle of the "
        "domain and turns without the terrain; give both in the same coordinates, or set "
        "farm.center");
  }
  require_cover(plan);
}

void Site::require_cover(const Box2& plan) const {
  const Box2 covered = heights_->covered();
  for (int axis = 0; axis < 2; ++axis) {
    const auto along = [&](Vec2 x, Vec2 y) { return map_frame_.to_map({x.x(), y.y()})[axis]; };
    const auto [low, high] = std::minmax({along(plan.low, plan.low), along(plan.high, plan.low),
                                          along(plan.low, plan.high), along(plan.high, plan.high)});
    const double first = covered.low[axis], last = covered.high[axis];
    const double slack = 1e-3 * heights_->step()[axis];
    if (low >= first - slack && high <= last + slack) continue;
    throw InputError(
        {heights_->file},
        fmt::format("the heights cover {} from {:.10g} to {:.10g}, and the domain{} needs {:.10g} "
                    "to {:.10g}",
                    "xy"[axis], first, last, map_frame_.turn != 0 ? ", turned to the wind," : "",
                    low, high),
        "use a larger file, in metres and not degrees, or change terrain.origin or domain.size");
  }
}

Vec2 Site::place_of(const Node& row) const { return farm_frame_.to_domain(on_map(row)); }

std::optional<double> Site::height_at(Vec2 in_domain) const {
  const Vec2 point = map_frame_.to_map(in_domain);
  if (!heights_ || !heights_->covered().contains(point)) return std::nullopt;
  const double height = heights_->at(point);
  return std::isnan(height) ? std::nullopt : std::optional(height);
}

double Site::ground_under(const Grid3& grid, const Cell3& column) const {
  const Raster& map = filled_ ? *filled_ : *heights_;
  const int samples =
      int(clamped(std::ceil(grid.spacing / std::min(map.step().x(), map.step().y())), 1, 16));
  double sum = 0;
  Block{{}, {samples, samples, 1}}.for_each([&](const Cell3& part) {
    const Vec2 cells{column[0] + (part[0] + 0.5) / samples, column[1] + (part[1] + 0.5) / samples};
    const Vec2 point = map_frame_.to_map(in_plane(grid.origin) + grid.spacing * cells);
    sum += map.at(point);
    if (!std::isnan(sum)) return;
    throw InputError({map.file},
                     fmt::format("there is a hole at x = {:.10g}, y = {:.10g}, under the domain",
                                 point.x(), point.y()),
                     "fill it, as gdal_fillnodata does, or move terrain.origin");
  });
  return sum / squared(samples);
}

void Site::require_ground(const std::string& turbine, Vec2 in_domain, const Location& where) const {
  if (!heights_ || !is_unbounded_ || height_at(in_domain)) return;
  const bool is_hole = heights_->covered().contains(map_frame_.to_map(in_domain));
  throw InputError(where,
                   fmt::format("turbine \"{}\" stands {}", turbine,
                               is_hole ? "on a hole in the terrain" : "off the terrain"),
                   "move it, or use a file that has its ground");
}

}  // namespace wakeline::cases
