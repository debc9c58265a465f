#pragma once

#include "wakeline/schema/schema.hpp"

namespace wakeline::cases {

/// Those of [turbine.NAME] and [farm].
std::vector<Key> turbine_keys();

/// Throws InputError if a [farm.type.NAME] has a key that is not for the farm's `model`.
void check_keys_of_type(const Node& table, std::string_view model);

}  // namespace wakeline::cases
