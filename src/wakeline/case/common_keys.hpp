#pragma once

#include "wakeline/case/schema.hpp"

// The parts of the schema that all solvers share.
namespace wakeline::cases {

inline constexpr Range positive{.low = min_positive};
inline constexpr Range not_negative{.low = 0};

std::vector<Key> top_level_keys();
std::vector<Key> fluid_keys();
std::vector<Key> time_keys();
std::vector<Key> schedule_keys();

}  // namespace wakeline::cases
