#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "wakeline/exec/ranks.hpp"
#include "wakeline/grid/slab.hpp"

namespace wakeline {

/// Fills a slab's halos from its neighbours. The owner of the rows says what they are in bytes.
class HaloExchange {
 public:
  using Pack = std::function<void(Rows, std::span<std::byte>)>;
  using Unpack = std::function<void(Rows, std::span<const std::byte>)>;

  HaloExchange(const Slab& slab, std::size_t bytes_a_row);

  /// Every rank must call it.
  void run(const Pack& pack, const Unpack& unpack);

 private:
  struct Border {
    Rows own, halo;
    std::vector<std::byte> outgoing, incoming;
  };

  std::vector<Border> borders_;
  std::vector<exec::Ranks::Swap> swaps_;
};

/// Sums a few numbers over some of the ranks, while the others go on.
class PartnerSum {
 public:
  /// `partners` are the other ranks that take part.
  PartnerSum(std::span<const int> partners, std::size_t count);

  /// The sums wrap around, and so have no rounding.
  void run(std::span<std::uint64_t> values);

 private:
  std::vector<std::uint64_t> own_, others_;
  std::vector<exec::Ranks::Swap> swaps_;
};

}  // namespace wakeline
