#include "wakeline/lattice/setup/accelerations.hpp"

#include <map>

#include "wakeline/lattice/setup/regions.hpp"

namespace wakeline::lattice {
namespace {

Accelerations::Profile profile_for(const Model& model, const std::vector<double>& row_shares) {
  Accelerations::Profile profile(model.grid.cells[0], {0, 0});
  for (std::size_t index = 0; index < model.forces.size(); ++index) {
    const Force& force = model.forces[index];
    const Vec2 full = row_shares[index] / model.units().acceleration() * force.acceleration;
    for (int x = 0; x < model.grid.cells[0]; ++x) {
      const double share = covered_share(model.grid, force.region, 0, x);
      profile[x].x += share * full.x();
      profile[x].y += share * full.y();
    }
  }
  return profile;
}

}  // namespace

Accelerations::Accelerations(const Model& model) : profile_of_row_(model.grid.cells[1]) {
  std::map<std::vector<double>, int> known;
  for (int y = 0; y < model.grid.cells[1]; ++y) {
    std::vector<double> shares;
    shares.reserve(model.forces.size());
    for (const Force& force : model.forces) {
      shares.push_back(covered_share(model.grid, force.region, 1, y));
    }
    if (std::ranges::all_of(shares, [](double share) { return share == 0; })) continue;
    const auto [entry, is_new] = known.emplace(shares, profiles_.size());
    if (is_new) profiles_.push_back(profile_for(model, shares));
    profile_of_row_[y] = entry->second;
  }
}

}  // namespace wakeline::lattice
