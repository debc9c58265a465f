#pragma once

#include <string>

#include "wakeline/run/engine.hpp"

namespace wakeline {

const char* name(Status status);

/// The text of summary.json.
std::string summarise(Engine& engine);

}  // namespace wakeline
