#pragma once

#include <optional>
#include <span>
#include <vector>

#include "wakeline/lattice/kernels/stencil.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// The body force on every cell, in lattice units, less what a hydrostatic pressure balances. A
/// cell that a region covers in part gets that part of its acceleration. Lines that are alike share
/// one profile.
class Accelerations {
 public:
  using Profile = std::vector<Vector<double>>;

  Accelerations() = default;
  /// With the forces at these `values`, in m/s². Which lines have which profile does not depend on
  /// them.
  Accelerations(const Model& model, std::span<const Vec3> values);

  const std::vector<Profile>& profiles() const { return profiles_; }
  /// None for a line that no force reaches.
  std::optional<int> profile_of(int y, int z) const {
    return profile_of_line_[std::size_t(y) * layers_ + z];
  }

  Vector<double> operator()(const Cell3& cell) const {
    const std::optional<int> profile = profile_of(cell[1], cell[2]);
    return profile ? profiles_[*profile][cell[0]] : Vector<double>{};
  }

 private:
  std::vector<Profile> profiles_;
  int layers_ = 1;
  std::vector<std::optional<int>> profile_of_line_;
};

}  // namespace wakeline::lattice
