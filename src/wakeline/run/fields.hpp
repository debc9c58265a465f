#pragma once

#include "wakeline/run/engine.hpp"
#include "wakeline/run/simulation.hpp"

namespace wakeline {

/// As Simulation::field. Throws InputError for a name that the case does not have.
FlowField read_field(const Engine& engine, std::string_view name);

}  // namespace wakeline
