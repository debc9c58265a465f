#pragma once

#include "wakeline/validation/validation.hpp"

namespace wakeline {

/// Whether the mean wind and the resolved stress of a boundary layer step at the faces of its
/// nests. Both sides are read on the root's cells, so that the same eddies count as resolved.
class InterfaceSteps {
 public:
  /// A StepObserver, which samples the averaging window.
  void observe(const Engine& engine);
  /// At the heights of a rotor, between `lowest` and `highest`, and at the nests' tops.
  Comparisons steps(double lowest, double highest) const;

 private:
  struct Sums {
    double u = 0, w = 0, uw = 0;
  };
  struct Mean {
    double wind = 0, stress = 0;
  };

  /// Of the layer of cells that lies `depth` inside a side of every nest.
  Mean along(Side side, int depth, const Block& within) const;

  Block cells_{};
  std::vector<Block> nests_;
  std::vector<double> heights_;
  std::vector<Sums> sums_;
  int samples_ = 0;
};

}  // namespace wakeline
