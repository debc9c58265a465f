#include "wakeline/wind/case/nests.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/records.hpp"

namespace wakeline::cases {
namespace {

using wind::x, wind::y, wind::z;

std::vector<double> faces_of(const wind::Mesh& mesh, int first, int last) {
  std::vector<double> faces;
  for (int k = first; k <= last; ++k) faces.push_back(mesh.tier(k).face);
  return faces;
}

/// Patches are laid out as if the cells were cubes.
Box3 among_cubes(Box3 box, const wind::Mesh& mesh) {
  const std::vector<double> faces = faces_of(mesh, 0, mesh.grid().cells[z]);
  for (Vec3* corner : {&box.low, &box.high}) {
    const auto [level, share] = Interval::around(corner->z(), faces);
    (*corner)[z] = (double(level) + share) * mesh.grid().spacing;
  }
  return box;
}

bool has_small_factors(int count) {
  for (const int factor : {2, 3, 5, 7}) {
    while (count % factor == 0) count /= factor;
  }
  return count == 1;
}

/// A cell longer along an axis whose transforms would be slow.
std::optional<Box3> for_fast_transforms(const Grid3& grid, const Block& cells, int end_gap) {
  Block wider = cells;
  for (const int axis : {x, y}) {
    if (has_small_factors(cells.size(axis))) continue;
    const int room = grid.cells[axis] - end_gap;
    if (cells.high[axis] < room) {
      ++wider.high[axis];
    } else if (cells.low[axis] > end_gap) {
      --wider.low[axis];
    }
  }
  return wider != cells ? std::optional(bounds_of(grid, wider)) : std::nullopt;
}

std::vector<Patch> patches_for(const Node& root, const wind::Model& model,
                               std::span<const Refinement> wanted) {
  const Grid3& coarsest = model.mesh.grid();
  NestingRules rules;
  rules.widened = [&](const Grid3& grid, const Block& cells) {
    const int finer = grid.cells[x] / coarsest.cells[x];
    return for_fast_transforms(grid, cells, rules.clearance * (2 * finer - 1));
  };
  for (int side = 0; side < 6; ++side) {
    const Node* table = root.at("boundary").find(Side::numbered(side).name());
    rules.may_touch[side] = table != nullptr && is_among(table->at("type").text, {"wall", "slip"});
  }
  return nest(coarsest, wanted, rules);
}

void check_memory(const Node& root, const wind::Model& model, std::span<const Patch> patches,
                  double memory) {
  double bytes = 0;
  for (const Patch& patch : patches)
    bytes += model.memory_bytes(patch.grid.cells, root.find("terrain") != nullptr);
  if (bytes <= memory) return;
  throw InputError(root.at("refine").children.front().where(),
                   fmt::format("the boxes need {}, and the run may use {}", bytes_in_words(bytes),
                               bytes_in_words(memory)),
                   "make them smaller, or give them lower levels");
}

void read_anchor_level(const Node& table, wind::Model& model) {
  model.anchor_level = int(table.number_or("anchor_level", model.finest_level()));
  if (model.anchor_level <= model.finest_level()) return;
  throw InputError(table.at("anchor_level").where(),
                   fmt::format("wind.anchor_level is {}, and the finest level is {}",
                               model.anchor_level, model.finest_level()),
                   "remove it, or add a [refine.NAME] of that level around the turbines");
}

/// In whole metres, or whatever the power of ten under the spacing is.
std::string box_in_words(const Box3& box, double spacing) {
  const double unit = std::pow(10, std::floor(std::log10(spacing)));
  Vec3 center, size;
  for (const int axis : {x, y, z}) {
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

InputError not_anchored(const Node& root, const wind::Model& model, const turbine::Turbine& turbine,
                        const Location& where, const Box3& reach) {
  const int anchor = model.anchor_level;
  // The ground under a larger box, and with it the turbine, may lie a little higher or lower.
  const Box3 needed = reach.grown(model.mesh.has_terrain() ? model.mesh.grid().spacing : 0);
  const auto lies_over = [&](const wind::Nest& nest) {
    return nest.patch.level > anchor && nest.mesh.bounds().overlaps(reach);
  };
  if (std::ranges::any_of(model.nests, lies_over)) {
    const Node* finer = box_at(root, model, reach, [&](int level) { return level > anchor; });
    return {
        finer != nullptr ? finer->where() : where,
        fmt::format("turbine \"{}\" lies under cells finer than those of wind.anchor_level = {}",
                    turbine.name, anchor),
        fmt::format("raise wind.anchor_level, or keep finer levels out of the box with {}",
                    box_in_words(needed, model.spacing_on(anchor)))};
  }
  const std::string fact =
      fmt::format("turbine \"{}\" or its kernel leaves level {}, on which the turbines stand",
                  turbine.name, anchor);
  const Refinement wanted{among_cubes(reach, model.mesh), anchor};
  const Box3 possible = patches_for(root, model, {&wanted, 1}).back().grid.bounds().grown(1e-6);
  if (!possible.contains(wanted.region.low) || !possible.contains(wanted.region.high) ||
      patches_for(root, model, {&wanted, 1}).back().level != anchor) {
    return {where, fact,
            fmt::format("no box can hold it, as boxes keep up to {:.4g} m clear of inlets and "
                        "outlets; move it further in",
                        2 * NestingRules{}.clearance * model.mesh.grid().spacing)};
  }
  const Node* given = box_at(root, model, reach, [&](int level) { return level == anchor; });
  if (given == nullptr) {
    return {where, fact,
            fmt::format("add a [refine.NAME] with level = {}, {}", anchor,
                        box_in_words(needed, model.spacing_on(anchor)))};
  }
  return {given->where(), fact,
          fmt::format(
              "give {} {}", given->path,
              box_in_words(needed.joined(box_in(*given, model.mesh)), model.spacing_on(anchor)))};
}

}  // namespace

int finest_level_in(const Node& root) {
  int finest = 0;
  for (const Node& table : root.at("refine").children)
    finest = std::max(finest, int(table.at("level").number));
  return finest;
}

void read_nests(Node& root, double memory, wind::Model& model) {
  const std::vector<Node>& tables = root.at("refine").children;
  std::vector<Refinement> wanted;
  for (const Node& table : tables) {
    if (model.mesh.grid().cells[z] == 1) {
      throw InputError(table.where(), "a domain that is one cell high cannot be refined",
                       "make it two cells high");
    }
    const int level = int(table.at("level").number);
    wanted.push_back({among_cubes(box_in(table, model.mesh), model.refined_meshes[level]), level});
  }
  const std::vector<Patch> patches = patches_for(root, model, wanted);
  for (std::size_t n = 0; n < wanted.size(); ++n) {
    const auto covers = [&](const Patch& patch) {
      return patch.level == wanted[n].level && patch.grid.bounds().overlaps(wanted[n].region);
    };
    if (std::ranges::any_of(patches, covers)) continue;
    throw InputError(tables[n].where(), tables[n].path + " lies too near an inlet or an outlet",
                     fmt::format("move it {:.3g} m or more into the domain",
                                 2 * NestingRules{}.clearance * model.mesh.grid().spacing));
  }
  if (!tables.empty()) check_memory(root, model, patches, memory);

  for (const Patch& patch : std::span(patches).subspan(1)) {
    const wind::Mesh& whole = model.refined_meshes[patch.level];
    const Block cells = cells_around(whole.grid(), patch.grid.bounds());
    model.nests.push_back(
        {patch, {patch.grid, faces_of(whole, cells.low[z], cells.high[z]), whole.top()}});
  }
  read_anchor_level(root.at("wind"), model);
}

void check_anchoring(const Node& root, const wind::Model& model,
                     const std::vector<Origin>& origins) {
  for (std::size_t n = 0; n < origins.size() && !model.nests.empty(); ++n) {
    const turbine::Turbine& turbine = model.turbines[n];
    const Box3 reach = reach_of(model, turbine, origins[n].deck ? origins[n].deck->tilt : 0);
    if (!is_anchored(model, reach))
      throw not_anchored(root, model, turbine, origins[n].where, reach);
  }
}

}  // namespace wakeline::cases
