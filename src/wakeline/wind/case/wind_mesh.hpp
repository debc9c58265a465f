#pragma once

#include "wakeline/wind/case/site/site.hpp"
#include "wakeline/wind/model.hpp"

namespace wakeline::cases {

/// From [domain], [refine] and [terrain]. The model's fields must fit in `memory` bytes. Throws
/// InputError.
void read_mesh(Node& root, InputReader& inputs, Site& site, double memory, wind::Model& model,
               std::vector<std::string>& warnings);

/// Throws InputError if the formula uses any but the `allowed` variables.
Formula formula_in(const Node& value, std::string_view allowed);

}  // namespace wakeline::cases
