#pragma once

#include <span>
#include <vector>

#include "wakeline/case/case.hpp"
#include "wakeline/case/node.hpp"

namespace wakeline::cases {

/// Every value of a conforming case that shapes its flow or its series, in order.
std::vector<Setting> physical_settings(const Node& root, std::span<const InputFile> inputs);

}  // namespace wakeline::cases
