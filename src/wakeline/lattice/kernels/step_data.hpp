#pragma once

#include "wakeline/core/unroll.hpp"
#include "wakeline/exec/block_sums.hpp"
#include "wakeline/geometry/rigid.hpp"
#include "wakeline/lattice/kernels/accumulators.hpp"
#include "wakeline/lattice/kernels/stencil.hpp"

// Kernels reach the lattice through a back end's `Cells`, for the step being taken:
//
//     cells.incoming(cell, q)    f_q, which has streamed in and is about to collide
//     cells.outgoing(cell, q)    G_q, which has collided
//     cells.solid(cell)          a CellKind; only for rows that this rank owns
//
// Streaming is in place, so a cell's G is soon overwritten by its neighbours. Each boundary
// therefore has two kernels: `save` copies the G that it needs right after the collision, and
// `apply_boundary` makes the missing f from those copies just before the next one.
namespace wakeline::lattice {

/// Under a finer patch, the outermost cells are overlapped: they hold the flow, but are not
/// counted. Those within count as solid.
struct CellKind {
  enum : std::uint8_t { fluid, solid, overlapped };
};

struct BodyLink;
struct SideCondition;

/// How the wall moves where it cuts a link.
struct WallMotion {
  double momentum_term;  ///< what the returning population gains from the wall's motion
  Vec3 velocity;         ///< of the solid
  double mass_source;    ///< the mass that a jet or a surface velocity is meant to give the fluid
};

/// The arrays of kernels/interface.hpp, in the populations' precision.
struct InterfaceData {
  void* donors;
  const void* ghosts;
  int donor_pitch;    ///< from one moment to the next
  int before, after;  ///< where the two copies of the parent's ghosts start that this step takes
  bool ends_parent_step;
  double density;  ///< that those ghosts gain, to keep the mass of a closed domain
};

/// What the boundary kernels of one step read and write, besides the populations.
struct StepData {
  const SideCondition* sides;
  const BodyLink* body_links;  ///< all those of fixed bodies; a link's place here is its index

  /// This step's rows of the tables in Batch, which describes them.
  const double *side_amplitudes, *side_terms, *mass_corrections;
  const WallMotion* walls;

  /// Saved G: one for each slot of a side, one from the cell behind each link, and two from the
  /// link's own cell. A row may save before its neighbour has read what it saved a step before, so
  /// the first two kinds alternate between two arrays.
  double *side_saved, *behind_saved, *body_saved;
  double *side_saved_before, *behind_saved_before;
  double* outlet_trend;  ///< by cell of the perimeter: the running mean of its outflow

  exec::Fixed* accumulators;  ///< as AccumulatorLayout says
  double kept_stress;         ///< 1 - 1 / tau
  double sum_scale;           ///< AccumulatorLayout::scale
  InterfaceData interface;
};

/// Where the saved values of StepData lie in one array of doubles.
struct SavedLayout {
  std::size_t slots, links;

  std::size_t size() const { return 2 * slots + 4 * links; }
  /// For the step that brings the count to `steps_taken`.
  void point(StepData& step, double* array, std::size_t steps_taken) const {
    const std::size_t half = slots + links, parity = steps_taken % 2;
    step.side_saved = array + parity * half;
    step.behind_saved = step.side_saved + slots;
    step.side_saved_before = array + (1 - parity) * half;
    step.behind_saved_before = step.side_saved_before + slots;
    step.body_saved = array + 2 * half;
  }
};

/// A cell's G, in the precision `Value`.
template <class Value = double, class Cells>
WAKELINE_INLINE auto outgoing_populations(const Cells& cells, const Cell3& cell) {
  Populations<typename Cells::Stencil, Value> f;
  unroll<Cells::Stencil::size>([&](auto q) { f[q] = cells.outgoing(cell, q); });
  return f;
}

}  // namespace wakeline::lattice
