#pragma once

#include <string>
#include <vector>

#include "wakeline/case/node.hpp"
#include "wakeline/lattice/model.hpp"

/// Where bodies, probes, sensors and forces stand in the domain. Mistakes throw InputError.
namespace wakeline::cases {

std::string span_in_words(const Box2& box);

/// The offsets of the domain and of the copies around it along its periodic axes.
std::vector<Vec2> image_shifts(const Grid2& grid);

/// The part of `region`, which overlaps the domain, that is inside it.
Box2 within_domain(Box2 region, const Grid2& grid);

/// `table` is the [body.NAME] that gave `shape`, which is fixed.
void check_placement(const Node& table, const Shape& shape, const Grid2& grid);

/// `size` is the domain's size as the case gave it, before rounding.
lattice::Probe read_probe(const Node& table, const lattice::Model& model, Vec2 size,
                          std::vector<std::string>& warnings);

lattice::Sensor read_sensor(const Node& table, const lattice::Model& model,
                            std::vector<std::string>& warnings);

lattice::Force read_force(const Node& table, const Grid2& grid);

}  // namespace wakeline::cases
