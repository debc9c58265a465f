#pragma once

#include "wakeline/lattice/hierarchy.hpp"

namespace wakeline::lattice {

/// Reads the flow at any points of the domain as probes would, but only when it is asked to. Every
/// rank must make the same calls, and gets the same values.
class PointGauge {
 public:
  PointGauge(const Hierarchy& flow, std::span<const Vec3> points);

  /// With no vorticity, and no hydrostatic pressure.
  std::vector<CellFlow> read() const;

 private:
  struct Site {
    int number;
    Vec3 at;  ///< from its patch's corner
    ProbeSite probe;
  };
  struct OnPatch {
    std::vector<Site> sites;
    std::vector<Cell3> cells;  ///< of each one's shares in turn
  };

  const Hierarchy& flow_;
  std::size_t count_;
  std::vector<OnPatch> patches_;
};

}  // namespace wakeline::lattice
