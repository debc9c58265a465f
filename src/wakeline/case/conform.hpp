#pragma once

#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Makes every check that the schema can express, throwing InputError, then leaves `root` with its
/// defaults filled in and its keys in the schema's order. Named tables keep the user's order.
void conform(Node& root);

}  // namespace wakeline::cases
