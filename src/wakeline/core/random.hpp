#pragma once

#include <cstdint>
#include <initializer_list>

namespace wakeline {

/// Uniform in [-1, 1), and a function of `keys` alone, so that it does not matter who draws it or
/// when. Each key passes through SplitMix64's finaliser.
constexpr double random_at(std::initializer_list<std::int64_t> keys) {
  std::uint64_t bits = 0;
  for (const std::int64_t key : keys) {
    bits += static_cast<std::uint64_t>(key) + 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    bits ^= bits >> 31;
  }
  return static_cast<double>(bits >> 11) * 0x1p-52 - 1;
}

}  // namespace wakeline
