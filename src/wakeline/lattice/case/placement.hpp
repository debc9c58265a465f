#pragma once

#include <string>
#include <vector>

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

/// Where bodies, probes, sensors and forces stand in the domain. Mistakes throw InputError.
namespace wakeline::cases {

/// The part of `region`, which overlaps the domain, that is inside it.
Box3 within_domain(Box3 region, const Grid3& grid);

/// `size` is the domain's size as the case gave it, before rounding.
lattice::Probe read_probe(const Node& table, const lattice::Model& model, const Vec3& size,
                          std::vector<std::string>& warnings);

lattice::Sensor read_sensor(const Node& table, const lattice::Model& model,
                            std::vector<std::string>& warnings);

lattice::Force read_force(const Node& table, const Grid3& grid);

}  // namespace wakeline::cases
