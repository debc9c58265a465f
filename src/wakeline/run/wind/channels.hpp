#pragma once

#include "wakeline/run/channels.hpp"
#include "wakeline/wind/solver.hpp"

namespace wakeline {

std::vector<Channel> channels_of(const wind::Model& model);
/// In their order.
std::vector<std::vector<double>> channel_values(const wind::Model& model,
                                                const wind::Readings& readings);

}  // namespace wakeline
