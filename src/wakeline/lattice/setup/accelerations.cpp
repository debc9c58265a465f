#include "wakeline/lattice/setup/accelerations.hpp"

#include <map>

#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/lattice/setup/regions.hpp"

namespace wakeline::lattice {
namespace {

struct DrivingForce {
  Box2 region;
  Vec2 acceleration;
};

std::vector<DrivingForce> driving_forces(const Model& model, std::span<const Vec2> values) {
  std::vector<DrivingForce> forces;
  for (std::size_t i = 0; i < model.forces.size(); ++i) {
    const Box2& region = model.forces[i].region;
    if (!is_balanced(model, region, 0) || !is_balanced(model, region, 1))
      forces.push_back({region, driving_part(model, region, values[i])});
  }
  const Vec2 fall = driving_part(model, model.grid.bounds(), model.gravity);
  if (fall != Vec2{}) forces.push_back({model.grid.bounds(), fall});
  return forces;
}

Accelerations::Profile profile_for(const Model& model, std::span<const DrivingForce> forces,
                                   const std::vector<double>& row_shares) {
  Accelerations::Profile profile(model.grid.cells[0], {0, 0});
  for (std::size_t index = 0; index < forces.size(); ++index) {
    const DrivingForce& force = forces[index];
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

Accelerations::Accelerations(const Model& model, std::span<const Vec2> values)
    : profile_of_row_(model.grid.cells[1]) {
  const std::vector<DrivingForce> forces = driving_forces(model, values);
  std::map<std::vector<double>, int> known;
  for (int y = 0; y < model.grid.cells[1]; ++y) {
    std::vector<double> shares;
    shares.reserve(forces.size());
    for (const DrivingForce& force : forces) {
      shares.push_back(covered_share(model.grid, force.region, 1, y));
    }
    if (std::ranges::all_of(shares, [](double share) { return share == 0; })) continue;
    const auto [entry, is_new] = known.emplace(shares, profiles_.size());
    if (is_new) profiles_.push_back(profile_for(model, forces, shares));
    profile_of_row_[y] = entry->second;
  }
}

}  // namespace wakeline::lattice
