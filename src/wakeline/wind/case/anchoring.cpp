#include "wakeline/wind/case/anchoring.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/schema/domain.hpp"
#include "wakeline/wind/case/nests.hpp"
#include "wakeline/wind/case/records.hpp"
#include "wakeline/wind/rotor_room.hpp"

namespace wakeline::cases {
namespace {

/// In whole metres, or whatever the power of ten under the spacing is.
std::string box_in_words(const Box3& box, double spacing) {
  const double unit = std::pow(10, std::floor(std::log10(spacing)));
  Vec3 center, size;
  for (const int axis : {0, 1, 2}) {
    const double low = std::floor(box.low[axis] / unit), high = std::ceil(box.high[axis] / unit);
    center[axis] = unit * (low + high) / 2;
    size[axis] = unit * (high - low);
  }
  return fmt::format("center = [{:.10g}] and size = [{:.10g}]", fmt::join(center.components, ", "),
                     fmt::join(size.components, ", "));
}

/// The first box of such a level that comes into a region.
template <class Choice>
const Node* box_at(const Node& root, const wind::Model& model, const Box3& region,
                   const Choice& suits) {
  const std::vector<Node>& tables = root.at("refine").children;
  const auto table = std::ranges::find_if(tables, [&](const Node& each) {
    return suits(int(each.at("level").number)) && box_in(each, model.mesh).overlaps(region);
  });
  return table != tables.end() ? &*table : nullptr;
}

void refuse_finer_cells(const Node& root, const wind::Model& model, const std::string& turbine,
                        const Box3& reach) {
  const int anchor = model.anchor_level;
  for (const wind::Nest& nest : model.nests) {
    if (nest.patch.level <= anchor || !nest.mesh.bounds().overlaps(reach)) continue;
    const Node& box =
        *box_at(root, model, nest.mesh.bounds(), [&](int level) { return level > anchor; });
    // Each level between adds its margin, and each face may move by a cell or two.
    const double margin = (box.at("level").number > anchor + 1 ? NestingRules{}.margin + 4 : 2) *
                          model.spacing_on(anchor);
    throw InputError(
        box.where(),
        fmt::format("turbine \"{}\" lies under cells finer than those of wind.anchor_level = {}: "
                    "level {} spans {}",
                    turbine, anchor, nest.patch.level,
                    span_in_words(nest.mesh.bounds(), nest.patch.grid)),
        fmt::format("raise wind.anchor_level, or keep {} out of the box with {}", box.path,
                    room_in_words(reach.grown(margin), model)));
  }
}

/// One that loses its fine cells on the way reaches the next rotor too weak.
void warn_of_coarse_wakes(const wind::Model& model, std::vector<std::string>& warnings) {
  constexpr double longest_wake = 15;  // in diameters
  for (const turbine::Turbine& first : model.turbines) {
    for (const turbine::Turbine& second : model.turbines) {
      const Vec3 way = second.hub - first.hub;
      const double behind = dot(way, first.downwind());
      if (behind <= 0 || behind > longest_wake * first.diameter ||
          norm(way - behind * first.downwind()) > first.radius() + second.radius() ||
          model.patch_at(first.hub) == model.patch_at(second.hub))
        continue;
      return warnings.push_back(fmt::format(
          R"(the wake of turbine "{}" crosses coarser cells on its way to "{}", whose loads are no )"
          "better than those cells; put both in one [refine] box",
          first.name, second.name));
    }
  }
}

}  // namespace

/// The ground under a larger box, and with it a turbine, may lie a little higher or lower.
std::string room_in_words(const Box3& reach, const wind::Model& model) {
  return box_in_words(reach.grown(model.mesh.has_terrain() ? model.mesh.grid().spacing : 0),
                      model.spacing_on(model.anchor_level));
}

void check_anchoring(const Node& root, const wind::Model& model, const std::vector<Origin>& origins,
                     std::vector<std::string>& warnings) {
  if (model.nests.empty()) return;
  const int anchor = model.anchor_level;
  const auto leaves = [&](std::size_t n) {
    return fmt::format("turbine \"{}\" or its kernel leaves level {}, on which the turbines stand",
                       model.turbines[n].name, anchor);
  };
  std::vector<std::size_t> strays;
  Box3 needed;
  for (std::size_t n = 0; n < origins.size(); ++n) {
    const turbine::Turbine& turbine = model.turbines[n];
    const Box3 reach = reach_of(model, turbine, origins[n].deck ? origins[n].deck->tilt : 0);
    if (is_anchored(model, reach)) continue;
    refuse_finer_cells(root, model, turbine.name, reach);
    if (!can_be_nested(root, model, reach)) {
      throw InputError(origins[n].where, leaves(n),
                       fmt::format("no box can hold it, as boxes keep up to {:.4g} m clear of "
                                   "inlets and outlets; move it further in",
                                   2 * NestingRules{}.clearance * model.mesh.grid().spacing));
    }
    needed = strays.empty() ? reach : needed.joined(reach);
    strays.push_back(n);
  }
  if (strays.empty()) return warn_of_coarse_wakes(model, warnings);

  const auto is_anchor = [&](int level) { return level == anchor; };
  const Node* given = box_at(root, model, needed, is_anchor);
  const std::string others =
      strays.size() > 1 ? fmt::format(", and so do {} more", strays.size() - 1) : "";
  throw InputError(
      given != nullptr ? given->where() : origins[strays.front()].where,
      leaves(strays.front()) + others,
      given != nullptr
          ? fmt::format("give {} {}", given->path,
                        room_in_words(needed.joined(box_in(*given, model.mesh)), model))
          : fmt::format("add a [refine.NAME] with level = {}, {}", anchor,
                        room_in_words(needed, model)));
}

}  // namespace wakeline::cases
