#pragma once

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/timing.hpp"

namespace wakeline::cases {

/// Throws InputError.
bool keeps_mean_fields(const Node& root);

/// [output], with the lines and planes. Throws InputError.
OutputOptions read_records(const Node& root, const lattice::Model& model);

}  // namespace wakeline::cases
