#pragma once

#include <bit>

#include "wakeline/grid/slab.hpp"
#include "wakeline/lattice/kernels/cuts.hpp"
#include "wakeline/lattice/kernels/hull.hpp"
#include "wakeline/lattice/kernels/structure.hpp"

namespace wakeline::lattice {

/// The grid, as a moving body meets it. A body's cells are numbered as if there were no sides, and
/// those beyond a periodic or slip side stand for cells within.
struct Extent {
  Cell3 cells;
  std::array<bool, 3> periodic;
  std::array<bool, 6> slips;  ///< by Side::number()

  WAKELINE_INLINE Cell3 wrapped(Cell3 cell) const {
    unroll<3>([&](auto axis) {
      if (unsigned(cell[axis]) < unsigned(cells[axis]) || !periodic[axis]) return;
      cell[axis] = (cell[axis] % cells[axis] + cells[axis]) % cells[axis];
    });
    return cell;
  }
  /// Whether a cell has a neighbour at each of its links, across no side.
  WAKELINE_INLINE bool is_inner(const Cell3& cell, int dimensions) const {
    bool is = true;
    unroll<3>([&](auto axis) {
      is &= axis >= dimensions || unsigned(cell[axis] - 1) < unsigned(cells[axis] - 2);
    });
    return is;
  }
  WAKELINE_INLINE Vec3 periods_in(const Vec3& point) const {
    return wakeline::periods_in(point, {cells, 1, periodic});
  }
  /// The cells whose centres lie in a box, other than those beyond a side that is not periodic.
  WAKELINE_INLINE Block cells_in(const Box3& box) const {
    Block block{};
    unroll<3>([&](auto axis) {
      const bool goes_on = periodic[axis] && box.high[axis] - box.low[axis] < 1e9;
      const auto first_from = [&](double at) {
        const double first = std::ceil(at - 0.5);
        return int(goes_on ? first : clamped(first, 0, cells[axis]));
      };
      block.low[axis] = first_from(box.low[axis]);
      block.high[axis] = first_from(box.high[axis]);
    });
    return block;
  }
};

/// What does not change about a moving body, in lattice units.
struct MovingBody {
  Hull at_rest;
  Vec3 pivot;           ///< at rest
  double max_arm;       ///< as Pivot has it
  double radius;        ///< as Body has it
  bool turns;           ///< false for a round body, whose surface only slides
  bool has_thin_parts;  ///< which may pass over a cell without covering it
  Walls walls;
  bool damps_in_gaps;  ///< as Model has it
  double relaxation_time;
  Structure structure;
  Box<Dof::count> range;
  Box3 sweep;       ///< holds it wherever its range lets it go, and may be infinite
  int accumulator;  ///< where its MotionAccumulators starts
  int max_links;    ///< in any one step

  constexpr int index() const { return at_rest.outline.body; }
  /// Of its surface, less some whole `periods` of the domain.
  WAKELINE_INLINE Placement placement(const Kinematics& state, const Vec3& periods = {}) const {
    return {pivot, linear_part(state.displacement) - periods,
            turns ? structure.turn_at(state) : Rotation{}};
  }
  /// A bound on the speed of its surface.
  WAKELINE_INLINE double surface_speed(const DofVector& velocity) const {
    return wakeline::surface_speed(velocity, radius);
  }
  /// A bound on how far its surface goes in a `move`, other than along itself.
  WAKELINE_INLINE double travel(const DofVector& move) const {
    return wakeline::surface_speed(move, turns ? radius : 0);
  }
};

/// One step of a moving body, with its pivot in the domain.
struct BodyStep {
  Hull before, now;  ///< its surface before and after the move
  Placement from, to;
  double travel;  ///< of its surface, at most
  Block window;   ///< has every cell that the step may cover, uncover or cut a link of
  Kinematics state;
  Twist twist;

  constexpr Vec3 pivot() const { return to.pivot + to.offset; }
};

/// Sums over a sprung body's links at its predicted velocity: the load, then the upper triangle of
/// the resistance that `respond` takes. Torques in both use BodyLink::scaled_arm.
struct TrialSums {
  static constexpr int load = 0, count = Dof::count * (Dof::count + 3) / 2;
  /// Their unit, which leaves room for the largest surface.
  static constexpr double scale(int dimensions) { return dimensions == 2 ? 0x1p48 : 0x1p40; }
  static constexpr int resistance(int i, int j) {
    return Dof::count + (i > j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i);
  }
};

/// What the moving bodies' kernels of one step read and write. Its arrays are indexed by `mover`: a
/// body's place among those that move.
struct MovingData {
  int count;
  const MovingBody* bodies;
  const Command* commands;  ///< followed by those of the batch's later steps
  Kinematics* states;       ///< after the last step that was solved
  /// For two steps, as one is predicted before the other has ended. Both hulls start as at rest.
  BodyStep* body_steps;
  exec::Fixed* trial_sums;
  Extent extent;
  Slab slab;
  bool reports;  ///< whether this is the rank that writes the states among the accumulators

  /// From that of a batch's first step.
  MovingData after(int steps) const {
    MovingData later = *this;
    later.commands += steps * count;
    later.body_steps += steps % 2 * count;
    return later;
  }

  /// Whether this rank holds a row of a window, and those of its neighbours that there are.
  WAKELINE_INLINE bool covers_row(int y) const {
    const auto has = [&](int row) {
      const int own = extent.wrapped({0, row, 0})[1];
      return own < 0 || own >= extent.cells[1] || slab.holds(own);
    };
    return has(y - 1) && has(y) && has(y + 1);
  }
};

/// Moves a body to its place in the coming step, and clears its trial sums.
template <int Dim>
WAKELINE_INLINE void predict_body(const MovingData& data, int mover) {
  const MovingBody& body = data.bodies[mover];
  const Kinematics& last = data.states[mover];
  BodyStep& step = data.body_steps[mover];
  step.state = predict(body.structure, last, data.commands[mover].prescribed);
  step.twist = Twist::of(step.state.velocity, body.structure.frame);
  step.travel = body.travel(step.state.displacement - last.displacement);
  const Vec3 periods = data.extent.periods_in(body.pivot + linear_part(step.state.displacement));
  step.from = body.placement(last, periods);
  step.to = body.placement(step.state, periods);
  step.before.place<Dim>(body.at_rest, step.from);
  step.now.place<Dim>(body.at_rest, step.to);
  step.window = data.extent.cells_in(
      step.now.bounds.within(body.sweep.shifted(-periods)).grown(link_reach_in(Dim)));
  for (int i = 0; i < TrialSums::count; ++i) data.trial_sums[TrialSums::count * mover + i] = 0;
}

template <int Dim>
WAKELINE_INLINE DofVector response_to_trial(const MovingData& data, int mover) {
  const MovingBody& body = data.bodies[mover];
  const exec::Fixed* sums = data.trial_sums + TrialSums::count * mover;
  const auto scale = [&](int i) { return Dof::is_turn(i) ? body.max_arm : 1; };
  const auto load = [&](int i) {
    return scale(i) * exec::from_fixed(sums[TrialSums::load + i], TrialSums::scale(Dim));
  };
  const auto resistance = [&](int i, int j) {
    return scale(i) * scale(j) *
           exec::from_fixed(sums[TrialSums::resistance(i, j)], TrialSums::scale(Dim));
  };
  return respond<Dof::count_in(Dim)>(body.structure, data.states[mover],
                                     data.body_steps[mover].state, data.commands[mover].buoyancy,
                                     load, resistance);
}

/// Solves for the step's velocity, and reports the body's state. A sprung body that would be too
/// fast is held still, so that it stays where it is looked for until the run has stopped.
template <int Dim>
WAKELINE_INLINE void solve_body(const MovingData& data, int mover, const StepData& step) {
  const MovingBody& body = data.bodies[mover];
  Kinematics& state = data.body_steps[mover].state;
  bool too_fast = false;
  if (body.structure.is_sprung()) {
    const DofVector velocity = response_to_trial<Dim>(data, mover);
    too_fast = !(body.surface_speed(velocity) <= limits::max_speed);
    state.velocity = too_fast ? DofVector{} : velocity;
    data.body_steps[mover].twist = Twist::of(state.velocity, body.structure.frame);
  }
  data.states[mover] = state;
  if (!data.reports) return;
  exec::Fixed* own = step.accumulators + body.accumulator;
  own[MotionAccumulators::too_fast] = too_fast ? 1 : 0;
  const auto report = [&]<int Count>(int first, const Vec<Count>& values) {
    for (int i = 0; i < Count; ++i) own[first + i] = std::bit_cast<exec::Fixed>(values[i]);
  };
  report(MotionAccumulators::displacement, state.displacement);
  report(MotionAccumulators::velocity, state.velocity);
  report(MotionAccumulators::attitude, state.attitude);
}

}  // namespace wakeline::lattice
