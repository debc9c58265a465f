#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/case/faults.hpp"
#include "wakeline/case/folder.hpp"

namespace wakeline::cases {

/// Compiles `root`, which has been held to the schema, into the model, timing, output, inputs and
/// warnings of a case. Leaves in `root` the defaults that it works out and the paths under inputs/.
/// Throws InputError for the `faults` so far, and all others that the sound parts show.
Case compile_lattice_case(Node& root, const Folder& folder, double memory, Faults& faults);

}  // namespace wakeline::cases
