#pragma once

#include "wakeline/case/inputs.hpp"

namespace wakeline::cases {

/// A table of a farm's turbines by name. Each entry is placed at its row of the file, and holds the
/// turbine's x and y in the domain. Throws InputError.
Node read_layout(Node& farm, InputReader& inputs, Vec2 default_center,
                 std::vector<std::string>& warnings);

}  // namespace wakeline::cases
