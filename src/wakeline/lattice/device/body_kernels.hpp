#pragma once

#include "wakeline/lattice/device/step_kernels.hpp"

// What a device launches for `move_bodies`. Those that read no population serve both precisions.
namespace wakeline::lattice::device {

/// A list to which threads append. Its order differs from run to run, which changes no result.
template <class Item>
struct FoundList {
  Item* items;
  exec::Fixed* count;
  int capacity;

  /// Null once it is full.
  WAKELINE_INLINE Item* new_item() const {
    const exec::Fixed place = exec::add_to(*count, 1);
    return place < exec::Fixed(capacity) ? items + place : nullptr;
  }
  WAKELINE_INLINE int size() const {
    return *count < exec::Fixed(capacity) ? int(*count) : capacity;
  }
};

/// Runs over a box of cells from the corner of each body's window, with the boxes stacked along the
/// rows. A cell's search is long, so `shares` threads take its directions in turn.
template <class Stencil>
struct FindChanges {
  static constexpr bool needs_registers = true;

  MovingData data;
  Cell3 box;
  int shares;
  FoundList<CellChange> changes;
  FoundList<MovingLink> links;

  WAKELINE_INLINE void operator()(int place, int line) const {
    const int row = line / shares, mover = row / box[1];
    const BodyStep& body_step = data.body_steps[mover];
    const Block& window = body_step.window;
    const Cell3 cell = offset_by(window.low, {place % box[0], row % box[1], place / box[0]});
    if (cell[0] >= window.high[0] || cell[1] >= window.high[1] || cell[2] >= window.high[2] ||
        !data.covers_row(cell[1]))
      return;
    const HullSurvey<Stencil> survey{body_step.now};
    const double clearance = survey.clearance(cell);
    if (!is_near(clearance, Stencil::dimensions)) return;
    unsigned directions = 0;
    for (int q = line % shares; q < Stencil::size; q += shares) directions |= 1U << q;
    CutSearch<Stencil, HullSurvey<Stencil>>{data, mover, survey}.visit(cell, clearance, *this,
                                                                       directions);
  }

  WAKELINE_INLINE void add(const CellChange& change) const {
    if (CellChange* item = changes.new_item()) *item = change;
  }
  WAKELINE_INLINE MovingLink* new_link() const { return links.new_item(); }
};

/// Runs a phase with a thread for each item that FindChanges has found.
template <class Planes, class Phase, class Item>
struct OverFound : StepKernel<Planes> {
  static constexpr bool needs_registers = true;  ///< or the compiler spills some

  MovingData data;
  FoundList<Item> found;

  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    constexpr bool is_trial = std::is_same_v<Phase, AddTrialLoad>;
    const std::span<exec::Fixed> all =
        is_trial ? std::span(data.trial_sums, std::size_t(TrialSums::count) * data.count)
                 : this->entry->accumulators();
    exec::sum_over_block(index, found.size(), all, [&](exec::Fixed* sums) {
      MovingData moving = data;
      StepData step = this->entry->step;
      (is_trial ? moving.trial_sums : step.accumulators) = sums;
      Phase{}(this->planes.at(this->entry->shift_before), moving, found.items[index], step);
    });
  }
};

/// Saves a side's G once more, where the coming step will look for them.
template <class Planes>
struct SaveAgain : StepKernel<Planes> {
  static constexpr bool needs_registers = true;

  const SideCell* cells;

  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    StepData step = this->entry->step;
    step.side_saved = step.side_saved_before;
    save(this->planes.at(this->entry->shift_before), cells[index], step);
  }
};

/// With a thread for each body: ends one step, and begins the next.
template <int Dim>
struct SolveAndPredict {
  static constexpr bool needs_registers = true;

  const StepEntry* entry;  ///< of the step to end; null before a batch's first
  MovingData now, next;
  bool has_next;

  WAKELINE_INLINE void operator()(int mover, int /*row*/) const {
    if (entry != nullptr) solve_body<Dim>(now, mover, entry->step);
    if (has_next) predict_body<Dim>(next, mover);
  }
};

}  // namespace wakeline::lattice::device
