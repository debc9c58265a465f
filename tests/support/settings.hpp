#pragma once

#include <string>
#include <vector>

namespace wakeline::test {

/// Each KEY=VALUE.
using Settings = std::vector<std::string>;

inline Settings operator+(Settings a, const Settings& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

}  // namespace wakeline::test
