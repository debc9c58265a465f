#include "wakeline/schema/domain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wakeline/schema/limits.hpp"

namespace wakeline::cases {
namespace {

/// The domain with one copy on either side along each periodic axis.
Box2 with_images(const Grid2& grid) {
  Box2 box = grid.bounds();
  for (int axis = 0; axis < 2; ++axis) {
    if (!grid.periodic[axis]) continue;
    box.low[axis] -= grid.bounds().size()[axis];
    box.high[axis] += grid.bounds().size()[axis];
  }
  return box;
}

bool outline_enters(const Shape& shape, const Box2& box) {
  const std::array<Vec2, 4> corners{
      box.low, {box.high.x(), box.low.y()}, box.high, {box.low.x(), box.high.y()}};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (shape.first_hit(corners[i], corners[(i + 1) % corners.size()])) return true;
  }
  return std::ranges::any_of(shape.outline(),
                             [&](const Ring& ring) { return box.contains(ring.front()); });
}

}  // namespace

Grid3 read_grid(const Node& domain) {
  const Node& given = domain.at("size");
  const Vec3 size = given.vector3();
  const Node* cells = domain.find("cells");
  const double spacing = cells != nullptr ? size.x() / cells->number : domain.at("spacing").number;
  Grid3 grid{cell_counts(size, spacing), spacing};
  if (const Node* origin = domain.find("origin")) grid.origin = origin->vector3();
  const Node* axes = domain.find("periodic");
  if (axes != nullptr) grid.periodic = {axes->lists("x"), axes->lists("y"), axes->lists("z")};
  if (given.children.size() == 3) {
    if (grid.cells[2] > 1) return grid;
    throw InputError(given.where(), "the domain is under 2 cells deep along z",
                     "deepen it or refine the grid; for a plane flow, give two numbers");
  }
  if (grid.periodic[2])
    throw InputError(axes->where(), "the domain is plane, and has no axis z",
                     "give domain.size three numbers, or take \"z\" out");
  return in_space(in_plane(grid));
}

std::string vector_in_words(const Vec3& vector, const Grid3& grid, std::string_view number_format) {
  const auto components = std::span(vector.components).first(dimensions_of(grid));
  return "[" + fmt::format(fmt::runtime(number_format), fmt::join(components, ", ")) + "]";
}

void warn_of_rounding(const Vec3& size, const Grid3& grid, std::vector<std::string>& warnings) {
  Vec3 used = grid.bounds().size();
  if (dimensions_of(grid) == 2) used[2] = size.z();
  if (norm(used - size) <= place_tolerance * grid.spacing) return;
  warnings.push_back(
      fmt::format("domain.size = {} is not a whole number of cells; the size used is {}",
                  vector_in_words(size, grid), vector_in_words(used, grid, "{:.9g}")));
}

std::string span_in_words(const Box3& box, const Grid3& grid) {
  if (dimensions_of(grid) == 2) return span_in_words(in_plane(box));
  return fmt::format("x = {:g} to {:g}, y = {:g} to {:g} and z = {:g} to {:g}", box.low.x(),
                     box.high.x(), box.low.y(), box.high.y(), box.low.z(), box.high.z());
}

std::string span_in_words(const Box2& box) {
  return fmt::format("x = {:g} to {:g} and y = {:g} to {:g}", box.low.x(), box.high.x(),
                     box.low.y(), box.high.y());
}

std::vector<Vec2> image_shifts(const Grid2& grid) {
  const Vec2 size = grid.bounds().size();
  const int images_x = grid.periodic[0] ? 1 : 0;
  const int images_y = grid.periodic[1] ? 1 : 0;
  std::vector<Vec2> shifts;
  for (int i = -images_x; i <= images_x; ++i) {
    for (int j = -images_y; j <= images_y; ++j) shifts.push_back({i * size.x(), j * size.y()});
  }
  return shifts;
}

void check_placement(const Node& table, const Shape& shape, const Grid2& grid) {
  const bool is_hollow = table.at("hollow").boolean;
  const Box2 bounds = shape.bounds();
  const Box2 reach = with_images(grid);
  const auto overridden = std::ranges::find_if(
      table.children, [](const Node& entry) { return entry.source->is_argument; });
  const Node& culprit = overridden != table.children.end() ? *overridden : table.at("center");
  const auto misplaced = [&](std::string_view fault, std::string_view remedy) {
    return InputError(
        culprit.where(),
        fmt::format("{} {}: it spans {}", table.path, fault, span_in_words(bounds)),
        fmt::format("{}; the domain spans {}, in metres", remedy, span_in_words(grid.bounds())));
  };

  for (int axis = 0; axis < 2 && is_hollow; ++axis) {
    const Box2 inside = grid.bounds().grown(place_tolerance * grid.spacing);
    if (grid.periodic[axis] &&
        (bounds.low[axis] < inside.low[axis]) != (bounds.high[axis] > inside.high[axis])) {
      throw misplaced("is hollow, and crosses one periodic edge",
                      "move it inside, or make it reach past both edges");
    }
  }
  if (!outline_enters(shape, reach.grown(-place_tolerance * grid.spacing))) {
    if (shape.signed_distance(reach.center()) > 0) {
      throw misplaced("is outside the domain", "move it inside");
    }
    if (!is_hollow) {
      throw misplaced("covers the whole domain", "check its size, or set hollow = true");
    }
  }
  const Box2 allowed = reach.grown(place_tolerance * grid.spacing);
  for (int axis = 0; axis < 2; ++axis) {
    if (grid.periodic[axis] &&
        (bounds.low[axis] < allowed.low[axis] || bounds.high[axis] > allowed.high[axis])) {
      throw misplaced("reaches over one domain length past a periodic edge",
                      "move it inside or make it smaller");
    }
  }
}

void require_patches(std::span<const Node> tables, std::span<const Refinement> wanted,
                     std::span<const Patch> patches, const Grid3& root) {
  for (std::size_t n = 0; n < wanted.size(); ++n) {
    const auto covers = [&](const Patch& patch) {
      return patch.level == wanted[n].level && patch.grid.bounds().overlaps(wanted[n].region);
    };
    if (std::ranges::any_of(patches, covers)) continue;
    throw InputError(tables[n].where(), tables[n].path + " lies too near an inlet or an outlet",
                     fmt::format("move it {:.3g} m or more into the domain",
                                 2 * NestingRules{}.clearance * root.spacing));
  }
}

const Node* table_of_side(const Node& table, Side side, bool is_periodic) {
  const char axis = "xyz"[side.axis];
  const Node* given = table.find(side.name());
  if (is_periodic && given != nullptr) {
    throw InputError(given->where_key(),
                     fmt::format("{} is on the periodic axis {}", given->path, axis),
                     fmt::format("remove it, or take \"{}\" out of domain.periodic", axis));
  }
  if (!is_periodic && given == nullptr) {
    throw InputError(table.where(), fmt::format("boundary needs {}", side.name()),
                     fmt::format("add {} = {{ type = \"wall\" }} or another type under "
                                 "[boundary], or list \"{}\" in domain.periodic",
                                 side.name(), axis));
  }
  return given;
}

const Node* drive_of(const Node& side) {
  const Node* speed = side.find("speed");
  return speed != nullptr ? speed : side.find("velocity");
}

void complete_fluid(Node& fluid) {
  const Node* name = fluid.find("name");
  if (name == nullptr || fluid.is_faulty) return;
  // The International Standard Atmosphere, and the ITTC's tables of 2011.
  const auto [density, viscosity] = name->text == "air"     ? std::pair(1.225, 1.789e-5)
                                    : name->text == "water" ? std::pair(998.2, 1.002e-3)
                                                            : std::pair(1024.8, 1.077e-3);
  const auto is_set = [&](const char* key) { return fluid.find(key) != nullptr; };
  if (!is_set("density")) fluid.set_number("density", density);
  if (std::ranges::none_of(std::array{"dynamic_viscosity", "kinematic_viscosity", "reynolds"},
                           is_set))
    fluid.set_number("dynamic_viscosity", viscosity);
}

double kinematic_viscosity(const Node& root) {
  const Node& viscosity = viscosity_of(root.at("fluid"));
  if (viscosity.key == "kinematic_viscosity") return viscosity.number;
  if (viscosity.key == "dynamic_viscosity") {
    return viscosity.number / root.at("fluid").at("density").number;
  }
  const Node& reference = root.at("reference");
  return reference.at("speed").number * reference.at("length").number / viscosity.number;
}

const Node& viscosity_of(const Node& fluid) {
  for (const char* name : {"dynamic_viscosity", "kinematic_viscosity"}) {
    if (const Node* viscosity = fluid.find(name)) return *viscosity;
  }
  return fluid.at("reynolds");
}

}  // namespace wakeline::cases
