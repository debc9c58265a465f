#pragma once

#include <vector>

#include "wakeline/exec/wavefront.hpp"
#include "wakeline/grid/halo.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/kernels/band.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice::cpu {

/// Runs the moving bodies' kernels in the seams of a wavefront. Each thread takes a band of each
/// body's rows, as it does of the seam's, so that the populations stay in its cache.
class MovingBand {
 public:
  MovingBand(const Plan& plan, int threads);

  void place(std::span<const BodyState> states) { states_.assign(states.begin(), states.end()); }

  /// Takes the bodies into the batch's first step. Returns which local rows they may reach in it.
  std::vector<bool> begin(const Batch& batch);

  /// The bodies' part of step `k` of the batch. Every thread of the seams' team must call it.
  template <class Cells>
  [[gnu::flatten]] void couple(const exec::Worker& worker, const Cells& cells, const Batch& batch,
                               int k, const Step& step) {
    Share& own = shares_[worker.index];
    const BandStep band = band_at(batch, k, own.trial_sums);
    survey_share(band, worker, own);
    worker.barrier();
    for (const Crossing& crossing : own.crossings) change_sides(cells, band, crossing, step);
    worker.barrier();
    for (MovingLink& link : own.links) try_link(cells, band, link, step);
    worker.barrier();
    if (worker.index == 0) settle_strides(batch, k, step);
    worker.barrier();
    for (const MovingLink& link : own.links) bounce(cells, band, link, step);
  }

 private:
  /// One thread's.
  struct alignas(64) Share {
    std::vector<Crossing> crossings;
    std::vector<MovingLink> links;
    std::vector<exec::Fixed> trial_sums;

    void add(const Crossing& crossing) { crossings.push_back(crossing); }
    void add(const MovingLink& link) { links.push_back(link); }
  };

  BandStep band_at(const Batch& batch, int k, std::vector<exec::Fixed>& trial_sums);
  void begin_strides(const Batch& batch, int k);
  void survey_share(const BandStep& band, const exec::Worker& worker, Share& share) const;
  void settle_strides(const Batch& batch, int k, const Step& step);

  const Plan& plan_;
  int movers_;
  std::vector<BodyState> states_;
  std::vector<Stride> strides_;  ///< of two steps, so that one may begin before the other has ended
  std::vector<exec::Fixed> trial_sums_;
  PartnerSum partner_sum_;
  std::vector<Share> shares_;
};

}  // namespace wakeline::lattice::cpu
