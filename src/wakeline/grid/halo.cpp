#include "wakeline/grid/halo.hpp"

#include <algorithm>

namespace wakeline {

HaloExchange::HaloExchange(const Slab& slab, std::size_t bytes_a_row) {
  borders_.reserve(2);
  for (const bool above : {false, true}) {
    const Rows halo = slab.halo(above);
    if (halo.count == 0) continue;
    const Rows own{above ? slab.owned().end() - halo.count : slab.owned().first, halo.count};
    const std::vector<std::byte> room(bytes_a_row * halo.count);
    Border& border = borders_.emplace_back(Border{own, halo, room, room});
    // Two ranks on a periodic axis meet twice; the tags tell the two borders apart.
    swaps_.push_back(
        {slab.owner(halo.first), above ? 1 : 0, above ? 0 : 1, border.outgoing, border.incoming});
  }
}

void HaloExchange::run(const Pack& pack, const Unpack& unpack) {
  if (borders_.empty()) return;
  for (Border& border : borders_) pack(border.own, border.outgoing);
  exec::Ranks::swap(swaps_);
  for (const Border& border : borders_) unpack(border.halo, border.incoming);
}

PartnerSum::PartnerSum(std::span<const int> partners, std::size_t count)
    : own_(count), others_(count * partners.size()) {
  constexpr int tag = 2;  // after those of the halos
  for (const int partner : partners) {
    const std::span incoming = std::span(others_).subspan(swaps_.size() * count, count);
    swaps_.push_back(
        {partner, tag, tag, std::as_bytes(std::span(own_)), std::as_writable_bytes(incoming)});
  }
}

void PartnerSum::run(std::span<std::uint64_t> values) {
  if (swaps_.empty()) return;
  std::ranges::copy(values, own_.begin());
  exec::Ranks::swap(swaps_);
  for (std::size_t i = 0; i < others_.size(); ++i) values[i % values.size()] += others_[i];
}

}  // namespace wakeline
