#pragma once

#include <algorithm>
#include <optional>

#include "wakeline/core/archive.hpp"
#include "wakeline/lattice/model.hpp"

namespace wakeline::lattice {

/// Interpolation between levels makes or loses a little mass. An outlet lets that out. In a closed
/// domain, the finer levels' ghosts are given the density that brings it back.
class MassKeeper {
 public:
  /// Steps of the coarsest level between two looks at the mass.
  static constexpr int interval = 16;

  /// Not if the case itself may change the mass.
  static bool serves(const Model& model) {
    return !model.nests.empty() && model.count_sides(Boundary::Type::outlet) == 0 &&
           model.count_sides(Boundary::Type::inlet) == 0 &&
           std::ranges::none_of(model.bodies, &Body::blows);
  }

  /// By how much the mean density should rise in a step, over the fluid's.
  double rate() const { return rate_; }

  /// A proportional and integral control, as a steady flow leaks steadily. `density` is the mean,
  /// over the fluid's.
  void add(double density) {
    const double error = density - first_.value_or(density);
    first_ = first_.value_or(density);
    leak_ += 0.2 * error / interval;
    rate_ = -leak_ - 0.6 * error / interval;
  }

  void persist(Archive& archive) { archive({{"first", first_}, {"leak", leak_}, {"rate", rate_}}); }

 private:
  std::optional<double> first_;
  double leak_ = 0, rate_ = 0;
};

}  // namespace wakeline::lattice
