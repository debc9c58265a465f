#pragma once

#include <vector>

#include "wakeline/exec/wavefront.hpp"
#include "wakeline/grid/halo.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/kernels/band.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice::cpu {

/// Runs the moving bodies' kernels in the seams of a wavefront. The threads share the geometry, and
/// one of them then does the little that touches populations.
class MovingBand {
 public:
  MovingBand(const Plan& plan, int threads);

  void place(std::span<const BodyState> states) { states_.assign(states.begin(), states.end()); }

  /// Takes the bodies into the batch's first step. Returns which local rows they may reach in it.
  std::vector<bool> begin(const Batch& batch);

  void survey_share(const exec::Worker& worker);

  /// Finishes the bodies' part of step `k` of the batch, and takes them into the next.
  template <class Cells>
  void couple(const Cells& cells, const Batch& batch, int k, const Step& step) {
    const BandStep band = band_;  // local, so that stores cannot alias it
    for (const Findings& found : findings_) {
      for (const Crossing& crossing : found.crossings) change_sides(cells, band, crossing, step);
    }
    for (Findings& found : findings_) {
      for (MovingLink& link : found.links) try_link(cells, band, link, step);
    }
    partner_sum_.run(trial_sums_);
    for (int mover = 0; mover < std::ssize(states_); ++mover) settle_stride(band, mover, step);
    for (const Findings& found : findings_) {
      for (const MovingLink& link : found.links) bounce(cells, band, link, step);
    }
    if (k + 1 < batch.steps) begin_strides(batch, k + 1);
  }

 private:
  struct alignas(64) Findings {
    std::vector<Crossing> crossings;
    std::vector<MovingLink> links;

    void add(const Crossing& crossing) { crossings.push_back(crossing); }
    void add(const MovingLink& link) { links.push_back(link); }
  };

  void begin_strides(const Batch& batch, int k);
  void survey_row(int mover, int y, Findings& found) const;

  const Plan& plan_;
  std::vector<BodyState> states_;
  std::vector<Stride> strides_;
  std::vector<exec::Fixed> trial_sums_;
  PartnerSum partner_sum_;
  BandStep band_;
  std::vector<Findings> findings_;  ///< by thread
};

}  // namespace wakeline::lattice::cpu
