#include "wakeline/grid/slab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "wakeline/core/error.hpp"

namespace wakeline {

Slab::Slab(int rows, bool periodic, int rank, int ranks, int max_halo)
    : total_(rows), ranks_(ranks), owned_{start(rank), start(rank + 1) - start(rank)} {
  if (ranks > 1) {
    depth_ = std::min(max_halo, rows / ranks / 2);
    if (depth_ == 0) {
      throw InputError({}, fmt::format("{} ranks are too many for {} rows of cells", ranks, rows),
                       fmt::format("use at most {}, with more threads in each", rows / 2));
    }
  }
  below_ = periodic || rank > 0 ? depth_ : 0;
  above_ = periodic || rank < ranks - 1 ? depth_ : 0;
  first_ = (owned_.first - below_ + rows) % rows;
}

int Slab::start(int rank) const { return static_cast<int>(std::int64_t(total_) * rank / ranks_); }

int Slab::owner(int y) const {
  return static_cast<int>((std::int64_t(y + 1) * ranks_ - 1) / total_);
}

}  // namespace wakeline
