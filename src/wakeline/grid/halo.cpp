#include "wakeline/grid/halo.hpp"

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

}  // namespace wakeline
