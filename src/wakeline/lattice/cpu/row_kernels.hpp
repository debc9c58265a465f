#pragma once

#include "wakeline/exec/instruction_set.hpp"
#include "wakeline/lattice/cpu/row_ring.hpp"
#include "wakeline/lattice/kernels/collision.hpp"
#include "wakeline/lattice/kernels/diagnostics.hpp"
#include "wakeline/lattice/kernels/transfer.hpp"

namespace wakeline::lattice::cpu {

/// The loops over all cells along x, for one instruction set. Every array is in RowOrder.
template <class Stencil, class Real>
struct RowKernels {
  struct Row {
    const RowView<Stencil, Real>& cells;
    int width;
    Vector<const Real*> acceleration;  ///< null in a row that no force reaches
  };

  /// Lines that the wavefront will soon take from memory.
  using Upcoming = std::array<const Real*, Stencil::dimensions == 2 ? 1 : 4>;

  int lanes;
  /// Carries the populations that stream from one lane's piece of the row to the next.
  void (*join_pieces)(const Row& row);
  /// Streams and collides, and meanwhile prefetches the `upcoming` lines.
  void (*collide)(const Row& row, const AnyCollision<Stencil, Real>& collision, Upcoming upcoming);
  /// The same in the natural order, where `row` may be several lines.
  void (*collide_natural)(const Row& row, const AnyCollision<Stencil, Real>& collision);
  /// `last_flow` is null, or room for a Flow of packs for each pack, to compare with and replace.
  Diagnostics<double> (*diagnose)(const Row& row, const std::uint8_t* solid, Real* last_flow);
  /// `means` has a pack of each of the MeanSlots for each pack.
  void (*add_to_means)(const Row& row, const std::uint8_t* solid, Real* means, bool is_first);
  /// As the kernel of that name, in the natural order. The run starts at the place `first`.
  void (*give_moments)(const RowView<Stencil, Real>& cells, int first, const DonorRun& donors,
                       const InterfaceData& data);
  /// These fill the first `count` items of a row of ghosts.
  void (*prolong)(const Transfer<Stencil, Real>& transfer, int count, int row);
  void (*restrict)(const Transfer<Stencil, Real>& transfer, int count, int row);
};

template <class Stencil, class Real, exec::InstructionSet Set>
RowKernels<Stencil, Real> row_kernels();

}  // namespace wakeline::lattice::cpu
