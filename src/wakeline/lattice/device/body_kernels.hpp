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

  WAKELINE_INLINE void add(const Item& item) const {
    const exec::Fixed place = exec::add_to(*count, 1);
    if (place < exec::Fixed(capacity)) items[place] = item;
  }
  WAKELINE_INLINE int size() const {
    return *count < exec::Fixed(capacity) ? int(*count) : capacity;
  }
};

/// Runs over a square of cells around each body, with the squares stacked along the rows.
struct FindChanges {
  MovingData data;
  int columns, square;
  FoundList<CellChange> changes;
  FoundList<MovingLink> links;

  WAKELINE_INLINE void operator()(int column, int row) const {
    const int mover = row / square;
    const BodyStep& body_step = data.body_steps[mover];
    const Vec2 corner = body_step.window().low;
    const Cell2 cell{static_cast<int>(corner.x()) + column,
                     static_cast<int>(corner.y()) + row % square};
    if (cell[0] < 1 || cell[0] >= columns - 1 || !data.covers_row(mover, cell[1])) return;
    const double clearance = body_step.now.clearance(center_of(cell));
    if (is_near(clearance)) find_changes(data, mover, cell, clearance, *this);
  }

  WAKELINE_INLINE void add(const CellChange& change) const { changes.add(change); }
  WAKELINE_INLINE void add(const MovingLink& link) const { links.add(link); }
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

/// With a thread for each body: ends one step, and begins the next.
struct SolveAndPredict {
  const StepEntry* entry;  ///< of the step to end; null before a batch's first
  MovingData now, next;
  bool has_next;

  WAKELINE_INLINE void operator()(int mover, int /*row*/) const {
    if (entry != nullptr) solve_body(now, mover, entry->step);
    if (has_next) predict_body(next, mover);
  }
};

}  // namespace wakeline::lattice::device
