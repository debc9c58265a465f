#pragma once

#include "wakeline/lattice/device/shifted_planes.hpp"
#include "wakeline/lattice/kernels/bodies.hpp"
#include "wakeline/lattice/kernels/census.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/edges.hpp"
#include "wakeline/lattice/kernels/structure.hpp"
#include "wakeline/lattice/kernels/taps.hpp"

// The launches of one time step, in order. Each hands its threads to the kernels that the CPU runs.
namespace wakeline::lattice::device {

/// What differs from step to step. It lies in the device's memory, so that the launches of a batch
/// can be recorded once and replayed with other entries.
struct StepEntry {
  Shift shift_before, shift;
  std::array<double, 4> level;
  Step step;
  const BodyState* commands;
  bool guarded;
  exec::Fixed* discarded;  ///< takes the tallies of halo rows, which their owners count
};

/// Part of a list in the device's memory.
template <class Item>
struct List {
  const Item* items;  ///< the whole list
  int first, count;

  WAKELINE_INLINE const Item& operator[](int index) const { return items[first + index]; }
};

template <class Real>
struct StepKernel {
  ShiftedPlanes<Real> planes;
  const StepEntry* entry;

  WAKELINE_INLINE ShiftedPlanes<Real> cells() const {
    return {planes.data, planes.columns, planes.slab, entry->shift};
  }
  WAKELINE_INLINE Step step(int y) const {
    Step in_row = entry->step;
    if (!planes.slab.owned().contains(y)) in_row.tallies = entry->discarded;
    return in_row;
  }
};

/// No two links write the same population, and none reads what another writes.
template <class Real>
struct Release : StepKernel<Real> {
  List<BodyLink> body_links;
  List<EdgeLink> edge_links;

  int count() const { return body_links.count + edge_links.count; }
  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    if (index < body_links.count) {
      release(this->cells(), body_links[index], index, this->step(body_links[index].y));
    } else {
      release(this->cells(), edge_links[index - body_links.count], this->entry->step);
    }
  }
};

template <class Real>
struct Impose : StepKernel<Real> {
  const Edge* edges;
  List<EdgeCell> imposing_cells;

  int count() const { return imposing_cells.count; }
  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    const EdgeCell& cell = imposing_cells[index];
    impose(this->cells(), edges[cell.side], cell, this->entry->step);
  }
};

/// Each local row's accelerations; null in a row that no force reaches.
template <class Real>
using ProfileOfRow = const Vector<Real>* const*;

template <class Real, class Operator, bool Forced>
struct Collide : StepKernel<Real> {
  Operator collision;
  ProfileOfRow<Real> accelerations;
  const std::uint8_t* solid;  ///< by cell of the owned rows

  WAKELINE_INLINE void operator()(int x, int row) const {
    const ShiftedPlanes<Real> cells = this->cells();
    const int y = cells.slab.global(row);
    Populations<Real> f;
    unroll<Stencil::size>([&](auto q) { f[q] = cells.incoming(x, y, q); });
    const auto cell = collision.prepare(f);
    const bool forced = Forced && accelerations[row] != nullptr;
    const Vector<Real> acceleration = forced ? accelerations[row][x] : Vector<Real>{0, 0};
    f = forced ? collision.relax(cell, acceleration) : collision.relax(cell);
    unroll<Stencil::size>([&](auto q) { cells.outgoing(x, y, q) = f[q]; });

    const Rows owned = cells.slab.owned();
    if (y % guard::row_spacing == 0 && this->entry->guarded && owned.contains(y) &&
        unhealthy(flow_after_collision(f, acceleration)) > 0 &&
        solid[std::size_t(y - owned.first) * cells.columns + x] == 0) {
      exec::add_to(this->entry->step.tallies[TallyLayout::unhealthy_cells], 1);
    }
  }
};

/// Also runs alone, with `measuring` off, after rows have been written.
template <class Real>
struct MeasureAndHold : StepKernel<Real> {
  const Edge* edges;
  List<BodyLink> body_links;
  List<CellBehind> cells_behind;
  List<EdgeCell> edge_cells;
  List<Tap> taps;
  std::uint8_t* solid;
  bool measuring;

  int count() const {
    return body_links.count + cells_behind.count + edge_cells.count + (measuring ? taps.count : 0);
  }
  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    const ShiftedPlanes<Real> cells = this->cells();
    if (index < body_links.count) {
      return hold(cells, body_links[index], body_links.first + index, this->entry->step);
    }
    index -= body_links.count;
    if (index < cells_behind.count) return hold(cells, cells_behind[index], this->entry->step);
    index -= cells_behind.count;
    if (index >= edge_cells.count) {
      const Tap& tap = taps[index - edge_cells.count];
      const bool covered = MaskedPlanes<Real>{cells, solid}.solid(tap.x, tap.y) != 0;
      return measure(cells, tap, covered, this->entry->step);
    }
    const EdgeCell& cell = edge_cells[index];
    if (measuring) measure(cells, edges[cell.side], cell, this->step(cell.y));
    hold(cells, edges[cell.side], cell, this->entry->step);
  }
};

}  // namespace wakeline::lattice::device
