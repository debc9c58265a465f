#include "wakeline/wind/case/wind_mesh.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/nests.hpp"
#include "wakeline/wind/case/stream/stream_ground.hpp"

namespace wakeline::cases {
namespace {

/// How many cells of the wanted height lie under each of many heights.
struct LevelCounts {
  LevelCounts(const Node& spacing, double top) {
    constexpr int pieces = 1 << 16;
    const Formula height = formula_in(spacing, "z");
    for (int n = 0; n < pieces; ++n) {
      const double middle = (n + 0.5) / pieces * top, wanted = height.at({0, 0, middle}, 0);
      if (wanted < min_positive) {
        throw InputError(spacing.where(),
                         fmt::format("{} is {:g} at z = {:g}", spacing.path, wanted, middle),
                         "keep it above 0 all the way up");
      }
      counts.push_back(counts.back() + top / pieces / wanted);
      heights.push_back(double(n + 1) / pieces * top);
    }
  }

  double face(int k, int levels) const {
    return Interval::around(counts.back() * k / levels, counts).of(heights);
  }

  std::vector<double> counts{0}, heights{0};
};

Cell3 whole_cells(const Vec3& counts) {
  Cell3 cells;
  for (int axis = 0; axis < 3; ++axis) {
    cells[axis] = int(std::min(std::round(counts[axis]), max_cells_along_axis + 1.0));
  }
  return cells;
}

void check_size(const Node& root, const Vec3& counts, const Grid3& grid, const wind::Model& model,
                double memory) {
  const Node& domain = root.at("domain");
  const Node& given = domain.at(domain.find("cells") != nullptr ? "cells" : "spacing");
  const Location where = blame({&given, &domain.at("size")});
  for (int axis = 0; axis < 3; ++axis) {
    const int fewest = grid.periodic[axis] ? 1 : 3;
    if (grid.cells[axis] >= fewest) continue;
    throw InputError(where,
                     fmt::format("the domain needs at least {} cells along {}, and has {}", fewest,
                                 "xyz"[axis], grid.cells[axis]),
                     "use a finer spacing, or a larger domain.size");
  }
  const auto bytes = [&](double coarsening) {
    const Cell3 cells = whole_cells(counts / coarsening);
    return std::ranges::max(cells) > max_cells_along_axis
               ? std::numeric_limits<double>::infinity()
               : model.memory_bytes(cells, has_relief(root));
  };
  if (bytes(1) <= memory) return;
  double coarsening = 1;
  while (bytes(coarsening) > memory) coarsening *= 1.01;
  throw InputError(
      where,
      fmt::format("a grid of {:.10g} × {:.10g} × {:.10g} cells is too large for the {} of memory "
                  "that the run may use",
                  std::round(counts.x()), std::round(counts.y()), std::round(counts.z()),
                  bytes_in_words(memory)),
      root.find("stream") != nullptr
          ? smaller_stream
          : fmt::format(
                "the finest grid that fits has domain.spacing = {}{}",
                rounded_up(coarsening * grid.spacing),
                domain.find("vertical_spacing") ? ", with taller cells in proportion" : ""));
}

ColumnValues read_terrain(const Node& terrain, const Site& site) {
  if (terrain.find("path") != nullptr)
    return
        [&site](const Grid3& cells, const Cell3& cell) { return site.ground_under(cells, cell); };
  return [height = formula_in(terrain.at("height"), "xy")](const Grid3& cells, const Cell3& cell) {
    return height.at(cells.center(cell), 0);
  };
}

/// Each patch follows the terrain as closely as its cells can. If `from_lowest`, the root's lowest
/// ground becomes z = 0.
void lay_ground(const ColumnValues& height, bool from_lowest, wind::Model& model) {
  std::vector<double> coarse = values_under(model.mesh, model.mesh.cells(), height);
  const double datum = from_lowest ? std::ranges::min(coarse) : 0;
  const auto lowered = [&](std::vector<double> ground) {
    for (double& each : ground) each -= datum;
    return ground;
  };
  model.mesh.set_ground(lowered(std::move(coarse)));
  for (wind::Nest& nest : model.nests) {
    const wind::Mesh& whole = model.refined_meshes[nest.patch.level];
    const Block columns = cells_around(whole.grid(), nest.patch.grid.bounds()).grown(1);
    nest.mesh.set_ground(lowered(values_under(whole, columns, height)), 1);
  }
}

struct Slope {
  double rise = 0;
  std::string place;
};

/// Throws InputError if the ground comes too near the top.
Slope steepest_slope(const wind::Mesh& mesh, const Location& where) {
  const wind::MeshView view = mesh.view();
  const auto place = [&](const Cell3& cell) {
    return fmt::format("x = {:.6g} m, y = {:.6g} m", mesh.grid().center(cell).x(),
                       mesh.grid().center(cell).y());
  };
  double steepest = 0;
  Cell3 steepest_cell{};
  mesh.cells().layer(wind::z, 0).for_each([&](const Cell3& cell) {
    const double ground = view.ground_under(wind::centers, cell[0], cell[1]);
    if (std::abs(ground) > max_ground_share * view.top) {
      throw InputError(
          where,
          fmt::format("the ground is at z = {:.6g} m at {}, where the cells would fold "
                      "against the top at {:.6g} m",
                      ground, place(cell), view.top),
          "make the domain at least three times as high as the terrain");
    }
    const double slope = mesh.slope_at(cell);
    if (slope > std::exchange(steepest, std::max(steepest, slope))) steepest_cell = cell;
  });
  return {steepest, place(steepest_cell)};
}

void check_ground(const Node& terrain, const wind::Model& model,
                  std::vector<std::string>& warnings) {
  const Location where = terrain.children.front().where();
  Slope steepest;
  for (int patch = 0; patch <= std::ssize(model.nests); ++patch)
    steepest =
        std::ranges::max(steepest, steepest_slope(model.mesh_of(patch), where), {}, &Slope::rise);
  const std::string fact =
      fmt::format("the ground has a slope of {:.3g} at {}", steepest.rise, steepest.place);
  if (steepest.rise > max_slope) {
    throw InputError(
        where, fact + ", so steep that the cells fold",
        fmt::format("smooth it to under {}; along a periodic axis, its two ends must meet",
                    max_slope));
  }
  if (steepest.rise > steep_slope) warnings.push_back(fact + ", so the flow near it will be rough");
}

}  // namespace

bool has_relief(const Node& root) {
  return root.find_path("terrain.path") != nullptr || root.find_path("terrain.height") != nullptr;
}

std::vector<double> values_under(const wind::Mesh& whole, const Block& columns,
                                 const ColumnValues& value) {
  const wind::MeshView view = whole.view();
  std::vector<double> values;
  columns.layer(wind::z, 0).for_each([&](const Cell3& at) {
    values.push_back(
        value(whole.grid(), {view.folded<wind::x>(at[0]), view.folded<wind::y>(at[1]), 0}));
  });
  return values;
}

Formula formula_in(const Node& value, std::string_view allowed) {
  Formula formula = value.formula();
  for (const char variable : std::string_view("xyzth")) {
    if (!formula.uses(variable) || allowed.find(variable) != std::string_view::npos) continue;
    throw InputError(value.where(), fmt::format("{} cannot vary with {}", value.path, variable),
                     fmt::format("write it in {} alone", fmt::join(allowed, " and ")));
  }
  return formula;
}

void read_mesh(Node& root, Site& site, double memory, wind::Model& model,
               std::vector<std::string>& warnings) {
  const Node& domain = root.at("domain");
  const Node& periodic = domain.at("periodic");
  const Vec3 size = domain.at("size").vector3();
  const double spacing = domain.number_or("spacing", size.x() / domain.number_or("cells", 1));
  std::optional<LevelCounts> levels;
  if (const Node* vertical = domain.find("vertical_spacing")) levels.emplace(*vertical, size.z());

  Vec3 counts = size / spacing;
  if (levels) counts[wind::z] = levels->counts.back();
  const Grid3 grid{whole_cells(counts),
                   spacing,
                   {periodic.lists("x"), periodic.lists("y"), periodic.lists("z")},
                   domain.find("origin") != nullptr ? domain.at("origin").vector3() : Vec3{}};
  check_size(root, counts, grid, model, memory);

  for (int level = 0; level <= finest_level_in(root); ++level) {
    if (std::ldexp(std::ranges::max(grid.cells), level) > max_cells_along_axis) {
      throw InputError(root.at("refine").children.front().where(),
                       fmt::format("on level {}, the domain is over the limit of {} cells along an "
                                   "axis",
                                   level, max_cells_along_axis),
                       "use lower levels");
    }
    const Grid3 fine = refined(grid, level);
    std::vector<double> faces;
    for (int k = 0; k <= fine.cells[wind::z]; ++k)
      faces.push_back(levels ? levels->face(k, fine.cells[wind::z]) : k * fine.spacing);
    model.refined_meshes.emplace_back(fine, faces, faces.back());
  }
  model.mesh = model.refined_meshes.front();
  if (norm(model.mesh.size() - size) > 1e-6 * spacing) {
    warnings.push_back(fmt::format(
        "domain.size = [{}] is not a whole number of cells; the size used is [{:.9g}]",
        fmt::join(size.components, ", "), fmt::join(model.mesh.size().components, ", ")));
  }
  const Node* terrain = has_relief(root) ? root.find("terrain") : nullptr;
  if (grid.periodic[wind::z] && (terrain != nullptr || !model.mesh.is_uniform())) {
    throw InputError(periodic.where(), "z cannot be periodic over terrain, or with unequal levels",
                     "take \"z\" out of domain.periodic");
  }
  read_nests(root, memory, model);
  site.fit_to(in_plane(grid.bounds()), warnings);
  if (terrain == nullptr) return;
  if (root.find("stream") != nullptr) {
    lay_ground(levelled_at_the_sides(read_terrain(*terrain, site), model.mesh), false, model);
    double moved = ease_cliffs(model.mesh, 0);
    for (wind::Nest& nest : model.nests) moved = std::max(moved, ease_cliffs(nest.mesh, 1));
    if (moved > 0) {
      warnings.push_back(fmt::format(
          "the mesh cannot follow cliffs, so slopes over 45 degrees are eased, by up to {:.0f} m",
          std::ceil(moved)));
    }
  } else {
    lay_ground(read_terrain(*terrain, site), terrain->find("path") != nullptr, model);
  }
  check_ground(*terrain, model, warnings);
}

}  // namespace wakeline::cases
