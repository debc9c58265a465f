#pragma once

#include "wakeline/lattice/device/shifted_planes.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/diagnostics.hpp"
#include "wakeline/lattice/step.hpp"

// What a device launches for `advance`. Each thread calls the same kernels as the CPU does.
namespace wakeline::lattice::device {

/// What differs from step to step. It lies in the device's memory, so that the launches of a batch
/// can be recorded once and replayed with other entries.
struct StepEntry {
  Shift shift_before, shift;  ///< before and after the step's streaming
  std::array<double, 6> side_amplitudes;
  StepData step;
  int accumulator_count;
  bool is_guarded;
  exec::Fixed* discarded;  ///< takes the sums of halo rows, which the ranks that own them count

  WAKELINE_INLINE std::span<exec::Fixed> accumulators() const {
    return {step.accumulators, std::size_t(accumulator_count)};
  }
};

template <class Planes>
struct StepKernel {
  Planes planes;
  const StepEntry* entry;

  WAKELINE_INLINE Planes cells() const { return planes.at(entry->shift); }
};

template <class Item>
struct ListOf {
  std::span<const Item> items;
};

/// Runs a phase over several lists in one launch, with a thread for each item.
template <class Planes, class Phase, class... Items>
struct OverLists : StepKernel<Planes>, ListOf<Items>... {
  static constexpr bool needs_registers =
      sizeof(typename Planes::Real) == 8 || std::is_same_v<Phase, MeasureAndSave>;

  WAKELINE_INLINE int count() const { return (int(ListOf<Items>::items.size()) + ...); }

  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    exec::sum_over_block(index, count(), this->entry->accumulators(), [&](exec::Fixed* sums) {
      int place = index;
      (this->visit(static_cast<const ListOf<Items>&>(*this).items, place, sums), ...);
    });
  }

  /// Runs the item at `place` if this list has it, and counts `place` on from the list's end.
  template <class Item>
  WAKELINE_INLINE void visit(std::span<const Item> list, int& place, exec::Fixed* sums) const {
    if (place >= 0 && place < int(list.size())) {
      const Item& item = list[place];
      StepData step = this->entry->step;
      step.accumulators =
          this->planes.slab.owned().contains(item.at[1]) ? sums : this->entry->discarded;
      Phase{}(this->cells(), item, step);
    }
    place -= int(list.size());
  }
};

/// Each local line's accelerations by column; null for a line that no force reaches.
template <class Real>
struct AccelerationRows {
  const Vector<Real>* const* rows;

  WAKELINE_INLINE Vector<Real> at(int x, int line) const {
    return rows[line] == nullptr ? Vector<Real>{} : rows[line][x];
  }
  template <class Planes>
  WAKELINE_INLINE Vector<Real> at(const Planes& cells, const Cell3& cell) const {
    return at(cell[0], cells.line_of(cells.slab.local(cell[1]), cell[2]));
  }
};

/// Collides every cell of the local rows, and runs the health guard on those that it watches.
template <class Planes, class Operator, bool Forced>
struct Collide : StepKernel<Planes> {
  using Stencil = typename Planes::Stencil;
  using Real = typename Planes::Real;
  static constexpr bool needs_registers = !Planes::is_plane || Forced;

  Operator collision;
  AccelerationRows<Real> accelerations;

  WAKELINE_INLINE void operator()(int x, int line) const {
    const Planes cells = this->cells();
    Cell3 at = cells.cell_of(x, line);
    const int y = at[1] = cells.slab.global(at[1]);
    Populations<Stencil, Real> f;
    unroll<Stencil::size>([&](auto q) { f[q] = cells.incoming(at, q); });
    const auto cell = collision.prepare(f);
    const bool forced = Forced && accelerations.rows[line] != nullptr;
    const Vector<Real> acceleration = forced ? accelerations.at(x, line) : Vector<Real>{};
    f = forced ? collision.relax(cell, acceleration) : collision.relax(cell);
    unroll<Stencil::size>([&](auto q) { cells.outgoing(at, q) = f[q]; });
    if (y % guard::row_spacing == 0 && this->entry->is_guarded && cells.slab.owned().contains(y) &&
        unhealthy(flow_after_collision(f, acceleration)) > 0 && cells.solid(at) == 0) {
      exec::add_to(this->entry->step.accumulators[AccumulatorLayout::unhealthy_cells], 1);
    }
  }
};

}  // namespace wakeline::lattice::device
