#pragma once

#include <string>
#include <vector>

#include "wakeline/lattice/model.hpp"
#include "wakeline/schema/faults.hpp"
#include "wakeline/schema/node.hpp"

namespace wakeline::cases {

/// Whether the grid resolves the domain and fits in `memory` bytes. If not, or if a body is too
/// small for it, the fault names a spacing that would do.
bool check_resolution(const Node& root, const lattice::Model& model, double memory,
                      std::vector<std::string>& warnings, Faults& faults);
/// Throws InputError unless the relaxation time is in the collision's range.
void check_relaxation_time(const Node& root, const lattice::Model& model, double memory);
/// Throws InputError if only central moments would be stable and the boundary layer is not
/// resolved. They would run, and give loads that mean nothing.
void refuse_if_hopeless(const Node& root, const lattice::Model& model, double memory);

/// The key that sets a case's resolution.
inline const char* resolution_key(const lattice::Model& model) {
  return model.stream ? "stream.cells" : "domain.spacing";
}
/// That key and a value for it, which give the level of this `model` at most this `spacing`.
std::string setting_for(const lattice::Model& model, double spacing);

}  // namespace wakeline::cases
