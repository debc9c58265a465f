#pragma once

#include "wakeline/wind/case/site/site.hpp"
#include "wakeline/wind/case/turbines/rotors.hpp"

namespace wakeline::cases {

/// Adds the case's turbines, and its farm's, to the model. Throws InputError if one cannot stand
/// where it is put.
std::vector<Origin> read_turbines(Node& root, InputReader& inputs, const Site& site,
                                  wind::Model& model, std::vector<std::string>& warnings);

}  // namespace wakeline::cases
