#include "wakeline/exec/machine.hpp"

#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>

#include <cmath>

#include "support/files.hpp"

namespace wakeline::exec {
namespace {

TEST(MemoryLimit, ObeysEveryControlGroupAboveTheProcess) {
  const test::TemporaryFolder root;
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/memory.max", "5000\n");
  EXPECT_EQ(memory_limit(root.path()), 5000);
  root.write("proc/self/cgroup", "5:cpu:/a\n4:memory:/b\n");
  root.write("sys/fs/cgroup/memory/b/memory.limit_in_bytes", "4000\n");
  EXPECT_EQ(memory_limit(root.path()), 4000);
}

TEST(MemoryLimit, ObeysTheLimitOnAddressSpace) {
#ifdef WAKELINE_SANITIZED
  GTEST_SKIP() << "AddressSanitizer cannot run in a limited address space";
#endif
  rlimit old{};
  ASSERT_EQ(getrlimit(RLIMIT_AS, &old), 0);
  const rlimit lowered{rlim_t(memory_limit()) - 1, old.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_AS, &lowered), 0);
  const double limit = memory_limit();
  setrlimit(RLIMIT_AS, &old);
  EXPECT_EQ(limit, lowered.rlim_cur);
}

TEST(CoreQuota, ObeysEveryControlGroupAboveTheProcess) {
  const test::TemporaryFolder root;
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  EXPECT_TRUE(std::isinf(core_quota(root.path())));
  root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  EXPECT_EQ(core_quota(root.path()), 2.5);

  root.write("proc/self/cgroup", "6:cpuset:/a\n5:cpu,cpuacct:/b\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/b/cpu.cfs_quota_us", "150000\n");
  root.write("sys/fs/cgroup/cpu/b/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(core_quota(root.path()), 3);
}

TEST(DefaultThreads, AreARanksShareOfItsCpusetAndQuota) {
  unsetenv("OMP_NUM_THREADS");
  const std::vector six{1, 1, 1, 1, 1, 1, 0, 0};
  EXPECT_EQ(threads_for(six, six, INFINITY, 1), 6);
  EXPECT_EQ(threads_for(six, {1, 1, 1, 1, 1, 1, 1, 1}, INFINITY, 2), 6);  // bound to its own
  EXPECT_EQ(threads_for(six, {3, 3, 3, 3, 3, 3, 0, 0}, INFINITY, 3), 2);  // all on the same
  EXPECT_EQ(threads_for(six, {2, 2, 2, 2, 2, 2, 0, 0}, 4, 2), 2);
  EXPECT_EQ(threads_for(six, six, 0.2, 1), 1);
  setenv("OMP_NUM_THREADS", "4", 1);
  EXPECT_EQ(threads_for(six, six, INFINITY, 1), 4);
  unsetenv("OMP_NUM_THREADS");
}

TEST(DefaultThreads, FollowTheProcesssAffinity) {
  cpu_set_t all{}, one{};
  ASSERT_EQ(sched_getaffinity(0, sizeof(all), &all), 0);
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
  const int threads = available_threads();
  sched_setaffinity(0, sizeof(all), &all);
  EXPECT_EQ(threads, 1);
}

}  // namespace
}  // namespace wakeline::exec
