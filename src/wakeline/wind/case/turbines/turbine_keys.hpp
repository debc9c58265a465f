#pragma once

#include "wakeline/schema/schema.hpp"

namespace wakeline::cases {

/// Those of [turbine.NAME] and [farm].
std::vector<Key> turbine_keys();

}  // namespace wakeline::cases
