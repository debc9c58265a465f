#include "wakeline/exec/threads.hpp"

#include <gmock/gmock.h>

#include <limits>
#include <stdexcept>
#include <vector>

namespace wakeline::exec {
namespace {

bool keeps_denormals() {
  const volatile float smallest_normal = std::numeric_limits<float>::min();
  const volatile float half = smallest_normal / 2;
  return half != 0;
}

TEST(Threads, BandsCoverEveryItemOnce) {
  for (const int threads : {1, 3, 20}) {
    std::vector<int> visits(17);
    for_each_band(threads, 17, [&](int first, int last) {
      for (int item = first; item < last; ++item) ++visits[item];
    });
    EXPECT_THAT(visits, testing::Each(1));
  }
}

TEST(Threads, FlushDenormalsAndRestoreTheCallersMode) {
  std::vector<int> kept(3, 1);
  in_parallel(3, [&](Worker worker) { kept[worker.index] = keeps_denormals() ? 1 : 0; });
  EXPECT_THAT(kept, testing::Each(0));
  EXPECT_TRUE(keeps_denormals());
}

TEST(Threads, RethrowTheLowestWorkersException) {
  const auto fail = [](Worker worker) {
    if (worker.index > 0) throw std::runtime_error(std::to_string(worker.index));
  };
  EXPECT_THAT([&] { in_parallel(4, fail); }, testing::ThrowsMessage<std::runtime_error>("1"));
}

}  // namespace
}  // namespace wakeline::exec
