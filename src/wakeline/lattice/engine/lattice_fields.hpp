#pragma once

#include "wakeline/lattice/engine/lattice_means.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// Both must outlive them.
std::unique_ptr<FieldSet> lattice_fields(const lattice::Hierarchy& solver,
                                         const LatticeMeans& means);

}  // namespace wakeline
