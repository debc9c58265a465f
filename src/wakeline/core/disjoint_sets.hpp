#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace wakeline {

/// Union-find on the numbers below `count`. A set is named by its least member, so the names do not
/// depend on the order of the joins.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t least(std::uint32_t member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = least(a), second = least(b);
    parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace wakeline
