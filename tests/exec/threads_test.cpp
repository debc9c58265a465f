#include "wakeline/exec/threads.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <limits>
#include <stdexcept>
#include <vector>

#include "wakeline/exec/team_size.hpp"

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
  std::atomic<int> count = 0, faults = 0, team = 0;
  in_parallel(threads, [&](Worker worker) {
    team = worker.count;
    for (int round = 1; round <= 200; ++round) {
      ++count;
      worker.barrier();
      if (count != round * worker.count) ++faults;
      worker.barrier();
    }
  });
  return faults == 0 && count == 200 * team;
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

TEST(TeamSize, DoesWithoutCrowdedThreadsAndTriesThemEverMoreRarely) {
  TeamSize size;
  size.observe(1, 16, 0.3);
  EXPECT_GE(size.limit(1), 16);
  int trials = 0, windows = 0;
  for (double now = 1; now < 60; now += TeamSize::window, ++windows) {
    const int threads = std::min(16, size.limit(now));
    ASSERT_GE(threads, 14);
    trials += threads > 14 ? 1 : 0;
    size.observe(now, threads, 2 * (threads - 14));
  }
  EXPECT_LT(trials, 0.02 * windows);
  EXPECT_GE(size.limit(62), 16);
}

TEST(Threads, RethrowTheLowestWorkersException) {
  const auto fail = [](Worker worker) {
    if (worker.index > 0) throw std::runtime_error(std::to_string(worker.index));
  };
  EXPECT_THAT([&] { in_parallel(4, fail); }, testing::ThrowsMessage<std::runtime_error>("1"));
}

}  // namespace
}  // namespace wakeline::exec
