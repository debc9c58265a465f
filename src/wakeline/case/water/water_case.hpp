#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/case/folder.hpp"

namespace wakeline::cases {

/// As compile_lattice_case.
Case compile_water_case(Node& root, const Folder& folder, double memory);

}  // namespace wakeline::cases
