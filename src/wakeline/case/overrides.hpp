#pragma once

#include <string_view>

#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Applies one `--set KEY=VALUE` to a case that has not been checked yet. The values that it sets
/// are placed at the argument. Throws InputError.
void apply_override(Node& root, std::string_view assignment);

}  // namespace wakeline::cases
