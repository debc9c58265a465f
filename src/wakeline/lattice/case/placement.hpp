#pragma once

#include <string>
#include <vector>

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/node.hpp"

/// Where bodies, probes, sensors and forces stand in the domain. Mistakes throw InputError.
namespace wakeline::cases {

/// Of a table with a `center` and a `size`. It must overlap the domain.
Box3 read_region(const Node& table, const Grid3& grid);

/// A point of the part `name`, brought into the domain if it is just outside. `size` is the
/// domain's size as the case gave it, before rounding.
Vec3 read_point(const Node& at, const std::string& name, const Grid3& grid, const Vec3& size);

lattice::Probe read_probe(const Node& table, const lattice::Model& model, const Vec3& size,
                          std::vector<std::string>& warnings);

lattice::Sensor read_sensor(const Node& table, const lattice::Model& model,
                            std::vector<std::string>& warnings);

lattice::Force read_force(const Node& table, const Grid3& grid);

}  // namespace wakeline::cases
