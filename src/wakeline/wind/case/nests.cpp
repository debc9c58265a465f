#include "wakeline/wind/case/nests.hpp"

#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/records.hpp"
#include "wakeline/wind/case/wind_mesh.hpp"

namespace wakeline::cases {
namespace {

using wind::x, wind::y, wind::z;

/// Patches are laid out as if the cells were cubes.
Box3 among_cubes(Box3 box, const wind::Mesh& mesh) {
  const std::vector<double> faces = mesh.faces();
  for (Vec3* corner : {&box.low, &box.high}) {
    const auto [level, share] = Interval::around(corner->z(), faces);
    (*corner)[z] = (double(level) + share) * mesh.grid().spacing;
  }
  return box;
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
    rules.may_touch[side] = table != nullptr
                                ? is_among(table->at("type").text, {"wall", "slip"})
                                : root.find("stream") != nullptr && Side::numbered(side).axis == z;
  }
  return nest(coarsest, wanted, rules);
}

void check_memory(const Node& root, const wind::Model& model, std::span<const Patch> patches,
                  double memory) {
  double bytes = 0;
  for (const Patch& patch : patches)
    bytes += model.memory_bytes(patch.grid.cells, has_relief(root));
  if (bytes <= memory) return;
  throw InputError(root.at("refine").children.front().where(),
                   fmt::format("the boxes need {}, and the run may use {}", bytes_in_words(bytes),
                               bytes_in_words(memory)),
                   root.find("stream") != nullptr ? smaller_stream
                                                  : "make them smaller, or give them lower levels");
}

void read_anchor_level(const Node& table, wind::Model& model) {
  model.anchor_level = int(table.number_or("anchor_level", model.finest_level()));
  if (model.anchor_level <= model.finest_level()) return;
  throw InputError(table.at("anchor_level").where(),
                   fmt::format("wind.anchor_level is {}, and the finest level is {}",
                               model.anchor_level, model.finest_level()),
                   "remove it, or add a [refine.NAME] of that level around the turbines");
}

}  // namespace

bool has_small_factors(int count) {
  for (const int factor : {2, 3, 5, 7}) {
    while (count % factor == 0) count /= factor;
  }
  return count == 1;
}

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
  require_patches(tables, wanted, patches, model.mesh.grid());
  if (!tables.empty()) check_memory(root, model, patches, memory);

  for (const Patch& patch : std::span(patches).subspan(1)) {
    const wind::Mesh& whole = model.refined_meshes[patch.level];
    const Block cells = cells_around(whole.grid(), patch.grid.bounds());
    model.nests.push_back({patch, {patch.grid, whole.faces(cells), whole.top()}});
  }
  read_anchor_level(root.at("wind"), model);
}

bool can_be_nested(const Node& root, const wind::Model& model, const Box3& reach) {
  const Refinement wanted{among_cubes(reach, model.mesh), model.anchor_level};
  const Patch finest = patches_for(root, model, {&wanted, 1}).back();
  const Box3 box = finest.grid.bounds().grown(rounding * finest.grid.spacing);
  return finest.level == wanted.level && box.encloses(wanted.region);
}

}  // namespace wakeline::cases
