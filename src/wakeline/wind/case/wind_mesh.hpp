#pragma once

#include "wakeline/wind/case/site/site.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::cases {

/// The remedy for a stream that does not fit in memory.
inline constexpr const char* smaller_stream =
    "use fewer stream.cells or a smaller part of the site, and check that places are in metres";

/// From [domain], [refine] and [terrain]. The model's fields must fit in `memory` bytes. Throws
/// InputError.
void read_mesh(Node& root, Site& site, double memory, wind::Model& model,
               std::vector<std::string>& warnings);

/// Whether [terrain] gives heights, and not only a roughness.
bool has_relief(const Node& root);

/// A mean over a column of any grid over the domain.
using ColumnValues = std::function<double(const Grid3& grid, const Cell3& column)>;

/// Under some columns of a mesh of the whole domain, which may reach beyond it.
std::vector<double> values_under(const wind::Mesh& whole, const Block& columns,
                                 const ColumnValues& value);

/// Throws InputError if the formula uses any but the `allowed` variables.
Formula formula_in(const Node& value, std::string_view allowed);

}  // namespace wakeline::cases
