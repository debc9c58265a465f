#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// The probes, sensors and forces of a wind case. Throws InputError.
void read_places(const Node& root, wind::Model& model);

/// Its [output] and planes. Throws InputError.
OutputOptions read_records(Node& root, const wind::Model& model, const Timing& timing);

}  // namespace wakeline::cases
