#include "wakeline/case/memory_limit.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace wakeline::cases {
namespace {

/// The least number in the files called `name` from `mount` down to `group`, since each group is
/// bound by all those above it.
double least_group_limit(const std::filesystem::path& mount, std::filesystem::path group,
                         const char* name) {
  double least = std::numeric_limits<double>::infinity();
  for (group = group.relative_path();; group = group.parent_path()) {
    if (double bytes = 0; std::ifstream(mount / group / name) >> bytes) {
      least = std::min(least, bytes);
    }
    if (group.empty()) return least;
  }
}

}  // namespace

double memory_limit(const std::filesystem::path& root) {
  double limit = double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    limit = std::min(limit, double(address_space.rlim_cur));
  }

  // Each line is id:controllers:group; version 2 of control groups names no controller.
  const std::filesystem::path mount = root / "sys/fs/cgroup";
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    if (controllers.empty()) {
      limit = std::min(limit, least_group_limit(mount, group, "memory.max"));
    } else if (controllers == "memory") {
      limit = std::min(limit, least_group_limit(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return limit;
}

}  // namespace wakeline::cases
