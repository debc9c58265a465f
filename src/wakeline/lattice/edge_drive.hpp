#pragma once

#include <array>
#include <cstdint>

#include "wakeline/core/archive.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/setup/edge_links.hpp"

namespace wakeline::lattice {

/// Lets plane sound waves leave: the outlets' excess density follows (outflow - inflow) / c_s, per
/// outlet cell. That sum spans all rows, which a wavefront never has at one step, so it is taken
/// from outlet::delay steps before and low-passed.
struct OutletFeedback {
  double mean_net_outflow = 0;
  /// What `mean_net_outflow` was after each of the last steps, by step modulo the delay.
  std::array<double, outlet::delay> history{};

  void persist(Archive& archive) { archive(mean_net_outflow, history); }

  void observe(std::int64_t step, double net_outflow) {
    mean_net_outflow += (net_outflow - mean_net_outflow) / outlet::memory;
    history[step % outlet::delay] = mean_net_outflow;
  }
  double excess_density(std::int64_t step, double outlet_cells) const {
    return history[step % outlet::delay] / (sound_speed * outlet_cells);
  }
};

/// Tabulates wall and inlet velocities and the outlets' density, a batch ahead.
class EdgeDrive {
 public:
  EdgeDrive(const Model& model, int outlet_cells);

  /// For the `steps` steps that follow step `done`. Valid until the next call.
  const Batch& tabulate(std::int64_t done, int steps, const OutletFeedback& feedback);

 private:
  void tabulate_pushes(Side side, double time, double* pushes);
  void sample_velocity(Side side, double time);

  const Model& model_;
  Perimeter perimeter_;
  int outlet_cells_;
  std::vector<Vec2> velocities_;  ///< of one side, every half cell, in lattice units
  Batch batch_;
};

}  // namespace wakeline::lattice
