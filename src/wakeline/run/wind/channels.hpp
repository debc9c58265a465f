#pragma once

#include "wakeline/wind/solver.hpp"

namespace wakeline {

/// One thing whose values are recorded at every step. Its series and its summary share these names.
struct Channel {
  struct Quantity {
    std::string name, unit;
    bool is_printed = false;
  };

  std::string group, name;  ///< "turbines", "probes" or "sensors"; or "farm", which has no name
  std::vector<Quantity> quantities;
};

std::vector<Channel> channels_of(const wind::Model& model);
/// In their order.
std::vector<std::vector<double>> channel_values(const wind::Model& model,
                                                const wind::Readings& readings);

}  // namespace wakeline
