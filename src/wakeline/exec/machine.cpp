#include "wakeline/exec/machine.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <functional>
#include <limits>
#include <string>

namespace wakeline::exec {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The least `limit` of the process's control groups for one controller, and of all those above
/// them, which bind it too.
double least_group_limit(const std::filesystem::path& root, const std::string& controller,
                         const std::function<double(const std::filesystem::path&)>& limit) {
  double least = unlimited;
  // Each line is id:controllers:group; version 2 of control groups names no controller.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, name; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, name);) {
    const bool names_it =
        ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
    if (!controllers.empty() && !names_it) continue;
    const std::filesystem::path mount = root / "sys/fs/cgroup" / (names_it ? controller : "");
    for (auto group = std::filesystem::path(name).relative_path();; group = group.parent_path()) {
      least = std::min(least, limit(mount / group));
      if (group.empty()) break;
    }
  }
  return least;
}

/// A file that sets no limit is missing, or holds "max" or -1.
double limit_in(std::istream&& file) {
  double value = 0;
  return file >> value && value > 0 ? value : unlimited;
}

}  // namespace

double memory_limit(const std::filesystem::path& root) {
  double limit = double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    limit = std::min(limit, double(address_space.rlim_cur));
  }
  return std::min(limit, least_group_limit(root, "memory", [](const std::filesystem::path& group) {
                    return std::min(limit_in(std::ifstream(group / "memory.max")),
                                    limit_in(std::ifstream(group / "memory.limit_in_bytes")));
                  }));
}

std::vector<int> allowed_cores() {
  std::array<cpu_set_t, 8> set{};
  sched_getaffinity(0, sizeof(set), set.data());
  std::vector<int> cores(set.size() * CPU_SETSIZE);
  for (std::size_t core = 0; core < cores.size(); ++core)
    cores[core] = CPU_ISSET_S(core, sizeof(set), set.data()) ? 1 : 0;
  return cores;
}

double core_quota(const std::filesystem::path& root) {
  return least_group_limit(root, "cpu", [](const std::filesystem::path& group) {
    double time = 0, period = 0;
    if (std::ifstream(group / "cpu.max") >> time >> period) return time / period;
    if (!(std::ifstream(group / "cpu.cfs_period_us") >> period)) return unlimited;
    return limit_in(std::ifstream(group / "cpu.cfs_quota_us")) / period;
  });
}

int threads_for(const std::vector<int>& allowed, const std::vector<int>& users, double quota,
                int processes) {
  double own = 0;
  for (std::size_t core = 0; core < allowed.size(); ++core) {
    if (allowed[core] != 0) own += 1.0 / users[core];
  }
  double threads = std::min(std::floor(own + 1e-6), std::round(quota / processes));
  if (const char* asked = std::getenv("OMP_NUM_THREADS"); asked != nullptr && std::atoi(asked) > 0)
    threads = std::min(threads, double(std::atoi(asked)));
  return std::max(1, int(threads));
}

int available_threads() {
  const std::vector<int> allowed = allowed_cores();
  return threads_for(allowed, allowed, core_quota(), 1);
}

}  // namespace wakeline::exec
