#pragma once

#include <string>

#include "wakeline/run/engine.hpp"

namespace wakeline {

const char* name(Status status);

/// Null while it has no samples. summarise() moves its interval out.
Json json_of(const TimeAverage& statistics);

/// The text of summary.json.
std::string summarise(Engine& engine);

}  // namespace wakeline
