#include "wakeline/lattice/engine/stored_vectors.hpp"

namespace wakeline {
namespace {

/// The items under one name. A plane flow stores `count` of each one's `size` numbers.
struct StoredVector {
  const char* name;
  std::size_t first = 0, count = 2, size = 3;
  bool has_length = false;   ///< which comes before the items
  bool is_optional = false;  ///< each item starts with whether it is there
};

constexpr std::array<StoredVector, 27> stored_vectors{{
    {"readings.bodies.force"},
    {.name = "readings.bodies.torque", .first = 2, .count = 1},
    {.name = "readings.bodies.displacement", .count = 3, .size = Dof::count},
    {.name = "readings.bodies.velocity", .count = 3, .size = Dof::count},
    {"readings.bodies.ledger.link_cme"},
    {"readings.bodies.ledger.link_wen_correction"},
    {"readings.bodies.ledger.node_cover"},
    {"readings.bodies.ledger.node_uncover"},
    {.name = "moving_bodies.displacement", .count = 3, .size = Dof::count},
    {.name = "moving_bodies.velocity", .count = 3, .size = Dof::count},
    {"controls.pending.offset"},
    {"controls.pending.velocity"},
    {"readings.probes.velocity"},
    {"readings.sensors.velocity"},
    {.name = "set_forces", .has_length = true, .is_optional = true},
    {"audit.windows.box.low"},
    {"audit.windows.box.high"},
    {"audit.windows.last.momentum"},
    {"audit.windows.last.supply"},
    {"audit.windows.recent"},
    {"audit.windows.surface"},
    {"audit.windows.volume"},
    {"audit.balances.surface"},
    {"audit.balances.volume"},
    {.name = "growth.peaks", .count = 4, .size = 5},
    {.name = "growth.last_peaks", .count = 4, .size = 5, .has_length = true},
    {.name = "growth.lifts", .first = 2, .count = 1, .has_length = true},
}};

std::vector<double> resized(std::span<const double> numbers, const StoredVector& items,
                            bool widens) {
  std::vector<double> all;
  const auto take = [&](std::size_t count) {
    if (count > numbers.size()) throw Archive::misfit();
    return std::exchange(numbers, numbers.subspan(count)).first(count);
  };
  if (items.has_length) all.push_back(take(1).front());
  while (!numbers.empty()) {
    if (items.is_optional && all.emplace_back(take(1).front()) == 0) continue;
    const std::size_t start = all.size();
    all.resize(start + (widens ? items.size : items.count));
    if (widens) {
      std::ranges::copy(take(items.count), &all[start + items.first]);
    } else {
      std::ranges::copy(take(items.size).subspan(items.first, items.count), &all[start]);
    }
  }
  return all;
}

NamedValues with_vectors_resized(NamedValues values, bool widens) {
  for (const StoredVector& items : stored_vectors) {
    const auto found = values.find(items.name);
    if (found != values.end()) found->second = resized(found->second, items, widens);
  }
  return values;
}

}  // namespace

NamedValues as_stored(NamedValues values, const lattice::Model& model) {
  if (!model.is_plane()) return values;
  return with_vectors_resized(std::move(values), false);
}

NamedValues as_in_memory(NamedValues stored, const lattice::Model& model) {
  if (!model.is_plane()) return stored;
  return with_vectors_resized(std::move(stored), true);
}

}  // namespace wakeline
