#pragma once

#include "wakeline/case/faults.hpp"
#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Makes every check that the schema can express, throwing InputError, then leaves `root` with its
/// defaults filled in and its keys in the schema's order. Named tables keep the user's order.
void conform(Node& root);
/// The same, but it marks what is faulty and leaves the rest fit to be read.
void conform(Node& root, Faults& faults);

}  // namespace wakeline::cases
