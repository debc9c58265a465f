#pragma once

#include <string>
#include <vector>

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

/// Where bodies, probes and forces stand in the domain. All throw InputError.
namespace wakeline::cases {

/// `table` is the [body.NAME] that gave `body`.
void check_placement(const Node& table, const lattice::Body& body, const Grid2& grid);

/// `size` is the domain's size as the case gave it, before rounding.
lattice::Probe read_probe(const Node& table, const lattice::Model& model, Vec2 size,
                          std::vector<std::string>& warnings);

lattice::Force read_force(const Node& table, const Grid2& grid);

}  // namespace wakeline::cases
