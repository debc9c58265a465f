#pragma once

#include <filesystem>
#include <vector>

// What this process may use of its machine. /proc and /sys are looked for under `root`.
namespace wakeline::exec {

/// In bytes: the least of the physical memory, the limits of its control groups and its limit on
/// address space.
double memory_limit(const std::filesystem::path& root = "/");

/// For each core that Linux could number, 1 if it is in the process's cpuset and otherwise 0.
std::vector<int> allowed_cores();

/// How many cores' time its control groups allow; infinite if they set no quota.
double core_quota(const std::filesystem::path& root = "/");

/// One for each core that it has to itself, if `users[n]` processes share core n and `processes`
/// share its `quota`. OMP_NUM_THREADS, which job scripts set, can only lower it.
int threads_for(const std::vector<int>& allowed, const std::vector<int>& users, double quota,
                int processes);

/// The same for a process that is alone.
int available_threads();

}  // namespace wakeline::exec
