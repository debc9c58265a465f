#include "wakeline/exec/threads.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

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

/// Each thread adds one to a count at every meeting, which all must then see.
bool meet_in_step(int threads) {
  std::atomic<int> count = 0, faults = 0;
  in_parallel(threads, [&](Worker worker) {
    for (int round = 1; round <= 200; ++round) {
      ++count;
      worker.barrier();
      if (count != round * threads) ++faults;
      worker.barrier();
    }
  });
  return faults == 0 && count == 200 * threads;
}

TEST(Threads, MeetInStepInTeamsOfAnySize) {
  for (const int threads : {2, 7, 3, 1, 12}) EXPECT_TRUE(meet_in_step(threads)) << threads;
}

TEST(Threads, ANestedRegionRunsOnItsCaller) {
  std::atomic<int> visits = 0;
  in_parallel(3, [&](Worker) { in_parallel(4, [&](Worker inner) { visits += inner.count; }); });
  EXPECT_EQ(visits, 3);
}

TEST(Threads, WorkInAForkedChild) {
  ASSERT_TRUE(meet_in_step(3));
  const pid_t child = fork();
  if (child == 0) _exit(meet_in_step(3) ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Threads, RethrowTheLowestWorkersException) {
  const auto fail = [](Worker worker) {
    if (worker.index > 0) throw std::runtime_error(std::to_string(worker.index));
  };
  EXPECT_THAT([&] { in_parallel(4, fail); }, testing::ThrowsMessage<std::runtime_error>("1"));
}

}  // namespace
}  // namespace wakeline::exec
