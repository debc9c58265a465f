#pragma once

#include "wakeline/schema/faults.hpp"
#include "wakeline/schema/schema.hpp"

namespace wakeline::cases {

/// Makes every check that the schema can express, throwing InputError, then leaves `root` with its
/// defaults filled in and its keys in the schema's order. Named tables keep the user's order.
void conform(Node& root, const Schema& schema);
/// The same, but it marks what is faulty and leaves the rest fit to be read.
void conform(Node& root, const Schema& schema, Faults& faults);

/// Of a case that need not have been checked yet: as many as its domain.size has or, in a stream,
/// as its bodies need.
int dimensions_of(const Node& root, const Schema& schema);

}  // namespace wakeline::cases
