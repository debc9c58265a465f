#pragma once

#include "wakeline/schema/schema.hpp"

namespace wakeline::cases {

std::vector<Key> wind_stream_keys();

}  // namespace wakeline::cases
