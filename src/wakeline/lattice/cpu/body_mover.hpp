#pragma once

#include <vector>

#include "wakeline/exec/wavefront.hpp"
#include "wakeline/grid/halo.hpp"
#include "wakeline/lattice/backend.hpp"
#include "wakeline/lattice/cpu/window_search.hpp"
#include "wakeline/lattice/setup/plan.hpp"
#include "wakeline/lattice/step.hpp"

namespace wakeline::lattice::cpu {

/// Runs `move_bodies` in the seams of a wavefront: the rows that a team of threads takes one step
/// at a time.
class BodyMover {
 public:
  BodyMover(const Plan& plan, int threads);

  void place(std::span<const Kinematics> states) { states_.assign(states.begin(), states.end()); }

  /// Predicts the batch's first step. Returns which local rows, and which layers, the bodies may
  /// reach in the batch.
  exec::Wavefront::Coupling begin(const Batch& batch);

  /// The bodies' part of step `k` of the batch. Every thread of the team must call it.
  /// `cells.save_at_sides(y, z)` does so for a line.
  template <class Cells>
  [[gnu::flatten]] void take_step(const exec::Worker& worker, const Cells& cells,
                                  const Batch& batch, int k, const StepData& step) {
    Share& own = shares_[worker.index];
    Teammate<Cells> teammate{*this, worker, cells, batch,
                             k,     step,   own,   data_at(batch, k, own.trial_sums)};
    move_bodies(teammate);
  }

 private:
  static constexpr std::size_t lookahead = 12;  ///< in links

  /// One thread's.
  struct alignas(64) Share {
    WindowSearch found;
    std::vector<exec::Fixed> trial_sums;
  };

  /// The `Bodies` of move_bodies, for one thread. Each phase waits for all to finish the last.
  template <class Cells>
  struct Teammate {
    BodyMover& mover;
    const exec::Worker& worker;
    const Cells& cells;
    const Batch& batch;
    int k;
    const StepData& step;
    Share& own;
    MovingData data;

    void find_changes() const { mover.search_rows(data, worker, own.found); }
    void for_each_change(auto phase) const {
      worker.barrier();
      for (const CellChange& change : own.found.changes) phase(cells, data, change, step);
    }
    void for_each_link(auto phase) const {
      worker.barrier();
      const std::span links = own.found.links();
      for (std::size_t n = 0; n < links.size(); ++n) {
        if (Cells::Stencil::dimensions == 3 && n + lookahead < links.size())
          prefetch(phase, links[n + lookahead].link);
        phase(cells, data, links[n], step);
      }
    }
    /// In space, the populations have left the cache since their last step.
    void prefetch(AddTrialLoad /*phase*/, const BodyLink& link) const {
      if (!data.extent.is_inner(link.at, 3)) return;
      const Cell3 behind = offset_by(link.at, direction_of<D3Q27>(link.back));
      for (const int q : {link.toward, link.back}) {
        __builtin_prefetch(&cells.outgoing(link.at, q));
        __builtin_prefetch(&cells.outgoing(behind, q));
      }
    }
    void prefetch(BounceBack /*phase*/, const BodyLink& link) const {
      if (!data.extent.is_inner(link.at, 3)) return;
      __builtin_prefetch(
          &cells.outgoing(offset_by(link.at, direction_of<D3Q27>(link.toward)), link.back), 1);
    }
    void solve_motion() const {
      worker.barrier();
      if (worker.index == 0) mover.solve_bodies(batch, k, step);
    }
    void save_at_pierced_sides() const {
      if (!mover.plan_.moving.pierce_sides) return;
      worker.barrier();
      for (const BodyStep& body_step : std::span(data.body_steps, data.count)) {
        body_step.window.layer(0, 0).for_each([&](const Cell3& line) {
          const auto [x, y, z] = data.extent.wrapped(line);
          if (y % worker.count == worker.index && data.slab.holds(y)) cells.save_at_sides(y, z);
        });
      }
    }
  };

  MovingData data_at(const Batch& batch, int k, std::vector<exec::Fixed>& trial_sums);
  void predict_bodies(const Batch& batch, int k);
  void search_rows(const MovingData& data, const exec::Worker& worker, WindowSearch& found);
  void solve_bodies(const Batch& batch, int k, const StepData& step);

  const Plan& plan_;
  int movers_, dimensions_;
  std::vector<Kinematics> states_;
  std::vector<BodyStep> body_steps_;
  std::vector<exec::Fixed> trial_sums_;
  PartnerSum partner_sum_;
  std::vector<Share> shares_;  ///< by thread
  /// By body and row of its window: the links in the last step, by which threads share the rows.
  std::vector<std::vector<int>> row_links_;
};

}  // namespace wakeline::lattice::cpu
