#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/lattice/kernels/sides.hpp"

namespace wakeline::lattice {

/// A sum over the whole domain that a boundary condition depends on. A wavefront never has all rows
/// at one step, so each step sees the value from outlet::delay steps before.
class Delayed {
 public:
  double latest() const { return latest_; }
  void record(std::int64_t step, double value) { latest_ = history_[step % outlet::delay] = value; }
  double seen_by(std::int64_t step) const { return history_[step % outlet::delay]; }

  void persist(Archive& archive) { archive({{"latest", latest_}, {"history", history_}}); }

 private:
  double latest_ = 0;
  std::array<double, outlet::delay> history_{};
};

struct Feedback {
  /// The running mean of the outflow, minus the inflow. It sets the excess density that all outlet
  /// cells share, to which each adds a part for its own quick changes. So plane sound waves leave.
  Delayed net_outflow;
  /// The slow mean of that, which is taken off it beside leaky bodies or interfaces. Such a
  /// mismatch is no sound, and would shift the outlet's pressure.
  double lasting_mismatch = 0;
  /// By body: all the mass that interpolation at its links has created. The mass correction takes
  /// it out again.
  std::vector<Delayed> mass_error;

  void persist(Archive& archive) {
    archive({{"net_outflow", net_outflow},
             {"lasting_mismatch", lasting_mismatch},
             {"mass_error", mass_error}});
  }
};

}  // namespace wakeline::lattice
