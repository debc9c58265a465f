#include "wakeline/grid/slab.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

RC_GTEST_PROP(Slabs, TileTheGridAndMirrorTheirNeighbours, (bool periodic)) {
  const int ranks = *rc::gen::resize(100, rc::gen::inRange(1, 9));
  const int rows = *rc::gen::resize(100, rc::gen::inRange(2 * ranks, 300));
  int next_row = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    const Slab slab(rows, periodic, rank, ranks, 16);
    RC_ASSERT(slab.owned().first == next_row);
    RC_ASSERT(slab.local_rows() <= rows);
    next_row = slab.owned().end();
    for (int local = 0; local < slab.local_rows(); ++local) {
      const int y = slab.global(local);
      const bool owned = slab.owned().contains(y);
      RC_ASSERT(slab.local(y) == local);
      RC_ASSERT(owned == (slab.owner(y) == rank));
      RC_ASSERT(owned == slab.is_current(local, slab.halo_depth()));
      RC_ASSERT(owned != (slab.halo(false).contains(y) || slab.halo(true).contains(y)));
    }
  }
  RC_ASSERT(next_row == rows);
}

TEST(Slabs, RefuseRanksWithUnderTwoRows) { EXPECT_THROW(Slab(9, false, 0, 5, 16), InputError); }

}  // namespace
}  // namespace wakeline
