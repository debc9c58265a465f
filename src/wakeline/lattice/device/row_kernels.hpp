#pragma once

#include "wakeline/grid/window.hpp"
#include "wakeline/lattice/device/step_kernels.hpp"
#include "wakeline/lattice/kernels/means.hpp"
#include "wakeline/lattice/setup/interfaces.hpp"

namespace wakeline::lattice::device {

// What a device launches between batches, to read and write its fields.

/// A row as the host gets it: each cell's populations, and then each cell's byte of the solid mask.
template <class Planes>
struct PackedRow {
  using Cell = Populations<typename Planes::Stencil, typename Planes::Real>;

  Cell* populations;
  std::uint8_t* solid;

  static constexpr std::size_t bytes(std::size_t cells) {
    return (cells * (sizeof(Cell) + 1) + 7) / 8 * 8;
  }
  static WAKELINE_INLINE PackedRow at(std::byte* start, std::size_t cells) {
    auto* populations = reinterpret_cast<Cell*>(start);
    return {populations, reinterpret_cast<std::uint8_t*>(populations + cells)};
  }
};

/// Copies between the planes and a buffer of PackedRows. The mask goes only to the buffer.
template <class Planes>
struct CopyRows {
  static constexpr bool needs_registers = !Planes::is_plane;

  Planes cells;
  int first_row;
  std::byte* buffer;
  bool to_buffer;

  WAKELINE_INLINE void operator()(int x, int line) const {
    using Packed = PackedRow<Planes>;
    Cell3 cell = cells.cell_of(x, line);
    const std::size_t count = std::size_t(cells.columns) * cells.layers,
                      place = std::size_t(cell[2]) * cells.columns + x;
    const Packed packed = Packed::at(buffer + cell[1] * Packed::bytes(count), count);
    cell[1] += first_row;
    if (to_buffer) {
      packed.populations[place] = outgoing_populations<typename Planes::Real>(cells, cell);
      packed.solid[place] = cells.solid(cell);
    } else {
      unroll<Planes::Stencil::size>(
          [&](auto q) { cells.outgoing(cell, q) = packed.populations[place][q]; });
    }
  }
};

/// Lists the flow in a window's cells. It works in double, so as to give the CPU's bits.
template <class Planes>
struct SampleWindow {
  static constexpr bool needs_registers = !Planes::is_plane;

  Planes cells;
  AccelerationRows<double> accelerations;
  Window3 window;
  Flow<double>* flows;
  const typename Planes::Real* means;  ///< null for the present flow
  bool is_rms;

  WAKELINE_INLINE void operator()(int i, int line) const {
    constexpr int dimensions = Planes::Stencil::dimensions, slots = MeanSlots{dimensions}.size();
    const Cell3 cell = window.cell({i, line / window.count[2], line % window.count[2]});
    flows[std::size_t(line) * window.count[0] + i] =
        means == nullptr
            ? sampled_flow(cells, cell, accelerations.at(cells, cell))
            : mean_flow<dimensions>(means + slots * cells.owned_place(cell), 1, is_rms);
  }
};

template <class Planes>
struct SampleCells {
  static constexpr bool needs_registers = !Planes::is_plane;

  Planes cells;
  AccelerationRows<double> accelerations;
  const Cell3* wanted;
  Flow<double>* flows;

  WAKELINE_INLINE void operator()(int n, int /*unused*/) const {
    const Cell3 cell = wanted[n];
    flows[n] = sampled_flow(cells, cell, accelerations.at(cells, cell));
  }
};

template <class Planes>
struct AddToMeans {
  using Real = typename Planes::Real;
  static constexpr int dimensions = Planes::Stencil::dimensions;
  using Means = std::array<Real, MeanSlots{dimensions}.size()>;
  static constexpr bool needs_registers = !Planes::is_plane;

  Planes cells;
  AccelerationRows<Real> accelerations;
  Means* means;
  bool is_first;

  WAKELINE_INLINE void operator()(int place, int row) const {
    const Cell3 cell{place % cells.columns, cells.slab.owned().first + row, place / cells.columns};
    Means own{};
    if (!is_first) own = means[cells.owned_place(cell)];
    add_sample<dimensions>(own,
                           flow_after_collision(outgoing_populations<Real>(cells, cell),
                                                accelerations.at(cells, cell)),
                           Real(cells.solid(cell) != CellKind::solid));
    means[cells.owned_place(cell)] = own;
  }
};

template <class Stencil, class Real>
struct Extrapolate {
  Transfer<Stencil, Real> transfer;
  Sheet donors;
  Interfaces::Face::Overhang line;

  WAKELINE_INLINE void operator()(int n, int /*unused*/) const {
    transfer.extrapolate(line.place(n, donors), line.inward);
  }
};

/// Fills the ghosts of all faces in one launch, with the faces' items stacked along the rows.
template <class Stencil, class Real, bool Refines>
struct FillGhosts {
  static constexpr bool needs_registers = true;

  struct Face {
    Transfer<Stencil, Real> transfer;
    int count, rows_before, first_row;
  };
  std::array<Face, 2 * Stencil::dimensions> faces;
  int face_count = 0, columns = 0, rows = 0;

  void add(const Transfer<Stencil, Real>& transfer, int count, Rows own) {
    faces.at(face_count++) = {transfer, count, rows, own.first};
    columns = std::max(columns, count);
    rows += own.count;
  }

  WAKELINE_INLINE void operator()(int i, int row) const {
    int n = face_count - 1;
    while (faces[n].rows_before > row) --n;
    const Face& face = faces[n];
    if (i >= face.count) return;
    if constexpr (Refines) {
      face.transfer.template prolong<Real>(i, face.first_row + row - face.rows_before);
    } else {
      face.transfer.template restrict<Real>(i, face.first_row + row - face.rows_before);
    }
  }
};

/// Threads that share a row's diagnostics. Their sums are merged in order, so that the result is
/// the same in every run.
constexpr int diagnostic_lanes(int dimensions) { return dimensions == 2 ? 64 : 1024; }

template <class Planes>
struct DiagnoseLanes {
  using Real = typename Planes::Real;
  static constexpr int dimensions = Planes::Stencil::dimensions,
                       count = diagnostic_lanes(dimensions);
  static constexpr bool needs_registers = !Planes::is_plane;

  Planes cells;
  AccelerationRows<Real> accelerations;
  Real* last_flow;  ///< RowField::tracked_flow; null unless change is tracked
  Diagnostics<double>* lanes;

  WAKELINE_INLINE void operator()(int lane, int row) const {
    Diagnostics<Real> sums;
    for (int place = lane; place < cells.columns * cells.layers; place += count) {
      const Cell3 cell{place % cells.columns, cells.slab.owned().first + row,
                       place / cells.columns};
      const Flow<Real> flow = cells.solid(cell) != 0
                                  ? Flow<Real>{}
                                  : flow_after_collision(outgoing_populations<Real>(cells, cell),
                                                         accelerations.at(cells, cell));
      sums.count(flow);
      if (last_flow == nullptr) continue;
      Real* last = last_flow + (1 + dimensions) * cells.owned_place(cell);
      sums.count_change(flow,
                        {last[0], {last[1], last[2], Planes::is_plane ? 0 : last[dimensions]}});
      last[0] = flow.excess_density;
      last[1] = flow.velocity.x;
      last[2] = flow.velocity.y;
      if (!Planes::is_plane) last[dimensions] = flow.velocity.z;
    }
    lanes[std::size_t(row) * count + lane] =
        sums.converted([](Real value) { return static_cast<double>(value); });
  }
};

struct MergeLanes {
  const Diagnostics<double>* lanes;
  int count;
  Diagnostics<double>* rows;

  WAKELINE_INLINE void operator()(int row, int /*unused*/) const {
    Diagnostics<double> total;
    for (int lane = 0; lane < count; ++lane) total.merge(lanes[std::size_t(row) * count + lane]);
    rows[row] = total;
  }
};

}  // namespace wakeline::lattice::device
