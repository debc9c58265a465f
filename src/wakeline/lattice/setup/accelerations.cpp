#include "wakeline/lattice/setup/accelerations.hpp"

#include <map>

#include "wakeline/lattice/hydrostatics.hpp"
#include "wakeline/lattice/setup/regions.hpp"

namespace wakeline::lattice {
namespace {

struct DrivingForce {
  Box3 region;
  Vec3 acceleration;
};

std::vector<DrivingForce> driving_forces(const Model& model, std::span<const Vec3> values) {
  std::vector<DrivingForce> forces;
  for (std::size_t i = 0; i < model.forces.size(); ++i) {
    const Box3& region = model.forces[i].region;
    const auto drives = [&](int axis) { return !is_balanced(model, region, axis); };
    if (drives(0) || drives(1) || (!model.is_plane() && drives(2)))
      forces.push_back({region, driving_part(model, region, values[i])});
  }
  const Box3 domain = model.whole().grid.bounds();
  const Vec3 fall = driving_gravity(model);
  if (fall != Vec3{}) forces.push_back({domain, fall});
  return forces;
}

Accelerations::Profile profile_for(const Model& model, std::span<const DrivingForce> forces,
                                   const std::vector<double>& line_shares) {
  Accelerations::Profile profile(model.grid.cells[0]);
  for (std::size_t index = 0; index < forces.size(); ++index) {
    const DrivingForce& force = forces[index];
    const Vec3 full = line_shares[index] / model.units().acceleration() * force.acceleration;
    for (int x = 0; x < model.grid.cells[0]; ++x) {
      const double share = covered_share(model, force.region, 0, x);
      profile[x].x += share * full.x();
      profile[x].y += share * full.y();
      profile[x].z += share * full.z();
    }
  }
  return profile;
}

}  // namespace

Accelerations::Accelerations(const Model& model, std::span<const Vec3> values)
    : layers_(model.grid.cells[2]), profile_of_line_(std::size_t(model.grid.cells[1]) * layers_) {
  const std::vector<DrivingForce> forces = driving_forces(model, values);
  std::map<std::vector<double>, int> known;
  std::vector<double> shares;
  for (int line = 0; line < std::ssize(profile_of_line_); ++line) {
    shares.clear();
    for (const DrivingForce& force : forces) {
      shares.push_back(covered_share(model, force.region, 1, line / layers_) *
                       covered_share(model, force.region, 2, line % layers_));
    }
    if (std::ranges::all_of(shares, [](double share) { return share == 0; })) continue;
    const auto [entry, is_new] = known.try_emplace(shares, profiles_.size());
    if (is_new) profiles_.push_back(profile_for(model, forces, shares));
    profile_of_line_[line] = entry->second;
  }
}

}  // namespace wakeline::lattice
