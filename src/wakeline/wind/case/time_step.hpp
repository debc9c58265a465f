#pragma once

#include "wakeline/wind/case/turbines/rotors.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

namespace wakeline::cases {

/// Sets the model's reference speed, viscosity and time step, and records in `root` the defaults
/// that it works out. Throws InputError, giving a step that works, if the case's is unstable or
/// does not suit a turbine.
void choose_time_step(Node& root, const std::vector<Origin>& origins, wind::Model& model,
                      const std::optional<wind::Stream>& stream,
                      std::vector<std::string>& warnings);

/// Gives OpenFAST a last time where a deck needs one. Throws InputError if its waves end first.
void limit_decks(const std::vector<Origin>& origins, double end, wind::Model& model);

}  // namespace wakeline::cases
