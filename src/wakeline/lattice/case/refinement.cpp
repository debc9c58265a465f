#include "wakeline/lattice/case/refinement.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/placement.hpp"
#include "wakeline/lattice/setup/obstacles.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/limits.hpp"

namespace wakeline::cases {
namespace {

using lattice::limits::interface_margin;

/// The room that a body needs inside a patch, in its parent's `grid`.
Box3 room_for(const lattice::Body& body, const Grid3& grid) {
  // In the parent's cells: a run looks a step of the coarsest level ahead for an interface.
  constexpr double lookahead = 1.125;
  return sweep_of(body)
      .grown((interface_margin + (body.motion ? lookahead : 0)) * grid.spacing)
      .within(grid.bounds());
}

bool lies_in(const lattice::Body& body, const Grid3& grid, const Block& cells) {
  const Block needed = cells_around(grid, room_for(body, grid));
  return needed.count() > 0 && cells.joined(needed) == cells;
}

/// Whether a body comes near the interfaces of a patch that covers these `cells` of `grid`.
bool crosses(const lattice::Body& body, const Grid3& grid, const Block& cells) {
  if (lies_in(body, grid, cells)) return false;
  if (body.motion) return cells_around(grid, room_for(body, grid)).within(cells).count() > 0;
  const Box3 near = bounds_of(grid, cells)
                        .grown((interface_margin - place_tolerance) * grid.spacing)
                        .within(grid.bounds());
  return std::ranges::any_of(lattice::periodic_shifts(body, grid), [&](const Vec3& shift) {
    return !body.shape.shifted(shift).surface_points(near).empty();
  });
}

const lattice::Body* first_to_cross(const lattice::Model& model, const Grid3& grid,
                                    const Block& cells) {
  const auto body = std::ranges::find_if(
      model.bodies, [&](const lattice::Body& each) { return crosses(each, grid, cells); });
  return body != model.bodies.end() ? &*body : nullptr;
}

/// A body that made a patch grow.
struct Crossing {
  const lattice::Body* body;
  Box3 patch;
  double spacing;  ///< of its parent
};

std::vector<Patch> grown_nests(const lattice::Model& model, std::span<const Refinement> wanted,
                               std::vector<Crossing>& crossings) {
  NestingRules rules{.widened = [&](const Grid3& grid, const Block& cells) -> std::optional<Box3> {
    const lattice::Body* body = first_to_cross(model, grid, cells);
    if (body == nullptr) return std::nullopt;
    crossings.push_back({body, bounds_of(grid, cells), grid.spacing});
    return body->hollow ? std::nullopt : std::optional(room_for(*body, grid));
  }};
  std::ranges::transform(model.boundaries, rules.may_touch.begin(), &lattice::Boundary::is_closed);
  std::vector<Patch> patches = nest(model.grid, wanted, rules);
  patches.erase(patches.begin());
  return patches;
}

/// The first box of this level that overlaps a region.
const Node* box_at(const Node& tables, const Grid3& grid, int level, const Box3& region) {
  const auto table = std::ranges::find_if(tables.children, [&](const Node& each) {
    return each.at("level").number == level && read_region(each, grid).overlaps(region);
  });
  return table != tables.children.end() ? &*table : nullptr;
}

/// A crossing is refused if it is a given box that has to grow, or if growing does not help.
void refuse(const Crossing& crossing, const Node& tables, const lattice::Model& model) {
  const int level = 1 + int(std::lround(std::log2(model.grid.spacing / crossing.spacing)));
  const Patch& grown = *std::ranges::find_if(model.nests, [&](const Patch& patch) {
    return patch.level == level && patch.grid.bounds().contains(crossing.patch.center());
  });
  const Grid3 coarse = refined(model.grid, level - 1);
  const Box3 box = grown.grid.bounds();
  const bool would_work = first_to_cross(model, coarse, cells_around(coarse, box)) == nullptr;
  const Node* given = box_at(tables, model.grid, level, crossing.patch);
  if (would_work && given == nullptr) return;
  const double margin = interface_margin * crossing.spacing;
  throw InputError(
      (given != nullptr ? *given : tables).where(),
      fmt::format("body.{} {} the edge of {}, where its loads would be wrong", crossing.body->name,
                  crossing.body->motion ? "can come near" : "crosses or is near",
                  given != nullptr ? given->path : fmt::format("level {}", level)),
      would_work
          ? fmt::format("use center = {} and size = {}, or keep the box {:.3g} m clear of the body",
                        vector_in_words(box.center(), model.grid, "{:.10g}"),
                        vector_in_words(box.size(), model.grid, "{:.10g}"), margin)
      : crossing.body->hollow
          ? fmt::format(
                "keep the boxes inside the body and {:.3g} m clear of it, or refine domain.spacing",
                margin)
          : "no box can hold it, as boxes keep clear of inlets and outlets; move it away from "
            "those, or refine domain.spacing");
}

}  // namespace

Box3 sweep_of(const lattice::Body& body) {
  if (!body.motion) return body.shape.bounds();
  Box<Dof::count> range = body.motion->range;
  for (const int freedom : {Dof::x, Dof::y, Dof::z}) {
    const auto& spring = body.motion->springs[freedom];
    if (spring && std::isinf(range.high[freedom]))
      range.low[freedom] = range.high[freedom] = spring->initial_offset;
  }
  return body.sweep(range);
}

std::vector<Patch> nests_around(const lattice::Model& model, std::span<const Refinement> wanted) {
  std::vector<Crossing> crossings;
  return grown_nests(model, wanted, crossings);
}

void read_refinement(const Node& root, lattice::Model& model) {
  const Node& tables = root.at("refine");
  std::vector<Refinement> wanted;
  for (const Node& table : tables.children) {
    const Node& level = table.at("level");
    wanted.push_back({read_region(table, model.grid), int(level.number)});
    if (std::ldexp(std::ranges::max(model.grid.cells), wanted.back().level) >
        max_cells_along_axis) {
      throw InputError(
          level.where(),
          fmt::format("at {} = {}, the domain is over the limit of {} cells along an axis",
                      level.path, level.number, max_cells_along_axis),
          "use a lower level");
    }
  }
  std::vector<Crossing> crossings;
  model.nests = grown_nests(model, wanted, crossings);
  for (const Crossing& crossing : crossings) refuse(crossing, tables, model);
  require_patches(tables.children, wanted, model.nests, model.grid);

  for (lattice::Body& body : model.bodies) {
    body.patch = 0;
    for (int n = 0; n < std::ssize(model.nests); ++n) {
      const Grid3 coarse = refined(model.grid, model.nests[n].level - 1);
      if (lies_in(body, coarse, cells_around(coarse, model.nests[n].grid.bounds())))
        body.patch = n + 1;
    }
  }
}

}  // namespace wakeline::cases
