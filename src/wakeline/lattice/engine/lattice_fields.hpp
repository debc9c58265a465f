#pragma once

#include "wakeline/lattice/hierarchy.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {

/// `solver` must outlive them.
std::unique_ptr<FieldSet> lattice_fields(const lattice::Hierarchy& solver);

}  // namespace wakeline
