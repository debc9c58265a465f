#include "wakeline/studio/frame.hpp"

#include <gtest/gtest.h>

#include "wakeline/studio/history.hpp"
#include "wakeline/studio/limits.hpp"

namespace wakeline::studio {
namespace {

TEST(View, ItsWindowStaysInTheGridAndUnderTheLimit) {
  for (const int side : {1, 2, 7, 100, 4097}) {
    const Grid2 grid{{side, 3 * side}, 0.5};
    for (const double low : {-1e300, -3.0, 0.0, 0.3 * side, 1e300}) {
      for (const double samples : {2.0, 33.0, 8192.0}) {
        const View view{.region = {{low, low}, {low + side, 1e4}}, .samples = {samples, samples}};
        const Window window = view.window(grid);
        const Cell2 last = window.cell(window.count[0] - 1, window.count[1] - 1);
        EXPECT_TRUE(window.size() >= 1 && window.size() <= limits::frame_samples);
        EXPECT_TRUE(window.first[0] >= 0 && window.first[1] >= 0);
        EXPECT_TRUE(last[0] < grid.cells[0] && last[1] < grid.cells[1]);
      }
    }
  }
}

TEST(History, SpansALongRunInBoundedMemory) {
  History history(1);
  constexpr std::int64_t steps = 100'000;
  for (std::int64_t step = 0; step < steps; ++step) {
    if (history.wants(step)) history.add(step, double(step), std::array{-double(step)});
  }
  EXPECT_LE(history.rows(), limits::charted_rows);
  EXPECT_GE(std::int64_t(history.rows()) * history.stride(), steps);
  for (std::size_t row = 0; row < history.rows(); ++row) {
    ASSERT_EQ(history.from(row)[0], double(row) * double(history.stride()));
    ASSERT_EQ(history.from(row)[1], -history.from(row)[0]);
  }
}

}  // namespace
}  // namespace wakeline::studio
