#pragma once

#include "wakeline/core/precision.hpp"
#include "wakeline/schema/schema.hpp"

// The parts of the schema that solvers share.
namespace wakeline::cases {

inline constexpr Range positive{.low = min_positive};
inline constexpr Range not_negative{.low = 0};

std::vector<Key> fluid_keys();
/// Of a domain of square cells, and of its bodies. It is plane, unless it `may_be_solid`.
std::vector<Key> rectangle_keys(bool may_be_solid = false);
std::vector<Key> refinement_keys(const char* description, int most_levels);
std::vector<Key> shape_keys(bool may_be_solid = false);
std::vector<Key> time_keys(double latest_end = max_magnitude, std::string_view given_by = "");
std::vector<Key> settling_keys();
std::vector<Key> schedule_keys();

inline Precision precision_of(const Node& root) {
  return root.at("precision").text == "double" ? Precision::float64 : Precision::float32;
}

}  // namespace wakeline::cases
