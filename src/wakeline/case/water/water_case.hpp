#pragma once

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// As compile_lattice_case.
Case compile_water_case(Node& root, const std::filesystem::path& folder, int machines);

}  // namespace wakeline::cases
