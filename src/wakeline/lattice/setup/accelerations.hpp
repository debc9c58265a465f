#pragma once

#include <optional>
#include <vector>

#include <span>
#include "wakeline/lattice/kernels/stencil.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// The body force on every cell, in lattice units, less what a hydrostatic pressure balances. A
/// cell that a region covers in part gets that part of its acceleration. Rows that are alike share
/// one profile.
class Accelerations {
 public:
  using Profile = std::vector<Vector<double>>;

  Accelerations() = default;
  /// With the forces at these `values`, in m/s². Which rows have which profile does not depend on
  /// them.
  Accelerations(const Model& model, std::span<const Vec2> values);

  const std::vector<Profile>& profiles() const { return profiles_; }
  /// None for a row that no force reaches.
  std::optional<int> profile_of(int y) const { return profile_of_row_[y]; }

  Vector<double> operator()(Cell2 cell) const {
    const std::optional<int> profile = profile_of(cell[1]);
    return profile ? profiles_[*profile][cell[0]] : Vector<double>{0, 0};
  }

 private:
  std::vector<Profile> profiles_;
  std::vector<std::optional<int>> profile_of_row_;
};

}  // namespace wakeline::lattice
