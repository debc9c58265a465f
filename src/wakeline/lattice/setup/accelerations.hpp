#pragma once

#include <optional>
#include <vector>

#include "wakeline/lattice/kernels/stencil.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// The body force on every cell, in lattice units. A cell that a region covers in part gets that
/// part of its acceleration. Rows that are alike share one profile.
class Accelerations {
 public:
  using Profile = std::vector<Vector<double>>;

  Accelerations() = default;
  explicit Accelerations(const Model& model);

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
