#pragma once

#include "wakeline/schema/node.hpp"
#include "wakeline/wind/case/wind_case.hpp"

namespace wakeline::cases {

/// From a table's center and size. It must overlap the domain.
Box3 box_in(const Node& table, const wind::Mesh& mesh);

/// The probes, sensors and forces of a wind case. Throws InputError.
void read_places(const Node& root, wind::Model& model);

/// Its [output] and planes. Throws InputError.
OutputOptions read_records(Node& root, const Timing& timing, WindCase& part);

}  // namespace wakeline::cases
