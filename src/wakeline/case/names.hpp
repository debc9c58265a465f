#pragma once

#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Throws InputError unless the schema knows every key in `root`, suggesting the key that was
/// meant, and every name that the user chose is safe as a file name and as a spreadsheet cell.
/// Sets each node's path.
void check_names(Node& root);

}  // namespace wakeline::cases
