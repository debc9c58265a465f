#pragma once

#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline::lattice {

/// Solves, for each cell of a grid that is listed as a Block is,
///
///     sum over its faces of conductance (φ - φ beyond) + leak φ = source
///
/// by conjugate gradients, with a multigrid cycle over blocks two cells wide as the preconditioner.
class Poisson {
 public:
  using Field = std::vector<double>;

  struct Network {
    Cell3 cells;
    /// By axis, of each cell's high face. The last face along an axis leads to its first cell.
    std::array<std::vector<float>, 3> conductance;
    std::vector<float> leak;  ///< the conductance to φ = 0, as at a Dirichlet boundary
  };

  explicit Poisson(Network network);

  /// In a connected region with no leak, the mean of the source is ignored. If the problem is the
  /// same in a mirror, so is the solution, to the bit: an unstable flow would amplify the least
  /// difference.
  Field solve(Field source) const;
  /// In a region with no leak, φ is fixed only up to a constant. This makes its mean zero there.
  void remove_free_constants(Field& field) const;

 private:
  struct Scratch {
    Field source, solution;
  };

  void label_regions();
  void cycle(std::size_t level, std::vector<Scratch>& scratch) const;

  std::vector<Network> levels_;
  std::vector<int> regions_;  ///< by cell; those that leak are all 0
  int region_count_ = 1;
};

}  // namespace wakeline::lattice
