#pragma once

#include <string>
#include <vector>

#include "wakeline/geometry/shape.hpp"
#include "wakeline/grid/patch.hpp"
#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/node.hpp"

/// What solvers read alike of [domain], [boundary] and [fluid]. Mistakes throw InputError.
namespace wakeline::cases {

/// A count past the limit is held at one over it, so that it fits an int.
template <int Dim>
std::array<int, Dim> cell_counts(const Vec<Dim>& size, double spacing) {
  std::array<int, Dim> cells;
  for (int axis = 0; axis < Dim; ++axis)
    cells[axis] = int(std::min(std::round(size[axis] / spacing), max_cells_along_axis + 1.0));
  return cells;
}
/// The grid that [domain] asks for, which may be too fine or too coarse to use.
Grid3 read_grid(const Node& domain);
void warn_of_rounding(const Vec3& size, const Grid3& grid, std::vector<std::string>& warnings);

std::string span_in_words(const Box2& box);
/// Without z in a plane grid.
std::string span_in_words(const Box3& box, const Grid3& grid);

/// The components that a grid has, as "[1, 0.5]".
std::string vector_in_words(const Vec3& vector, const Grid3& grid,
                            std::string_view number_format = "{}");
/// The offsets of the domain and of the copies around it along its periodic axes.
std::vector<Vec2> image_shifts(const Grid2& grid);
/// `table` is the [body.NAME] that gave `shape`, which is fixed.
void check_placement(const Node& table, const Shape& shape, const Grid2& grid);

/// Throws InputError unless each of the [refine] `tables`, which are `wanted`, has got a patch.
void require_patches(std::span<const Node> tables, std::span<const Refinement> wanted,
                     std::span<const Patch> patches, const Grid3& root);

/// Within [boundary]; null for a periodic side. Just the other sides must have one.
const Node* table_of_side(const Node& table, Side side, bool is_periodic);
/// The `speed` or `velocity` that drives a [boundary.SIDE] table, if it has one.
const Node* drive_of(const Node& side);

/// Records in [fluid] the density and the viscosity that its `name` gives and it does not set.
void complete_fluid(Node& fluid);
/// Whichever of the three ways to give the viscosity [fluid] uses.
const Node& viscosity_of(const Node& fluid);
/// Of a case whose [reference] is complete.
double kinematic_viscosity(const Node& root);

}  // namespace wakeline::cases
