#pragma once

#include <string>
#include <vector>

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

/// What the lattice can carry. `given` is the key that imposes `speed`, in m/s.
namespace wakeline::cases {

void warn_if_compressible(const Node& given, double speed, const lattice::Model& model,
                          std::vector<std::string>& warnings);

/// Also throws InputError if the speed would stop the run. `otherwise` is a second remedy.
void check_surface_speed(const Node& given, double speed, std::string_view otherwise,
                         const lattice::Model& model, std::vector<std::string>& warnings);

}  // namespace wakeline::cases
