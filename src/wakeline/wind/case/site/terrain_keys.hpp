#pragma once

#include "wakeline/schema/schema.hpp"

namespace wakeline::cases {

std::vector<Key> terrain_keys();

}  // namespace wakeline::cases
