#pragma once

#include "wakeline/schema/inputs.hpp"
#include "wakeline/schema/table/column_table.hpp"

namespace wakeline::cases {

const TableForm& layout_form();

/// The rows of a layout file, of which there is at least one. Throws InputError, naming `file`.
ColumnTable parse_layout(std::string_view text, const std::string& file,
                         std::vector<std::string>& warnings);

/// A table of a farm's turbines by name. Each entry is placed at its row of the file, and holds the
/// turbine's east and north, and any hub_height, diameter and yaw that the row gives. Throws
/// InputError.
Node read_layout(Node& farm, InputReader& inputs, std::vector<std::string>& warnings);

}  // namespace wakeline::cases
