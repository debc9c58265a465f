#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline::cases {

struct TableForm;
const TableForm& heights_form();

/// The mean height under each of the grid's columns, by rows along x and less the lowest, from an
/// ESRI ASCII grid or rows of x, y and z. `origin` is the domain's, in the file's coordinates and
/// in metres. Throws InputError, naming `file`.
std::vector<double> ground_from_file(std::string_view text, const std::string& file,
                                     const Grid3& grid, std::optional<Vec2> origin,
                                     std::vector<std::string>& warnings);

}  // namespace wakeline::cases
