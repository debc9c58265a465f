#pragma once

#include "wakeline/wind/backend.hpp"

namespace wakeline::wind {

/// Along y, a transform needs all the ranks' planes. So for that, each rank takes a share of the
/// modes along x instead.
inline Rows modes_of_rank(const Part& part, int rank) {
  const auto start = [&](int of) {
    return int(std::int64_t(part.model.mesh.grid().cells[x]) * of / part.ranks.count());
  };
  return {start(rank), start(rank + 1) - start(rank)};
}

}  // namespace wakeline::wind
