#pragma once

#include <bit>

#include "wakeline/grid/slab.hpp"
#include "wakeline/lattice/kernels/cuts.hpp"
#include "wakeline/lattice/kernels/structure.hpp"

namespace wakeline::lattice {

/// What does not change about a moving body, in lattice units.
struct MovingBody {
  Outline at_rest;
  Vec2 pivot;      ///< at rest
  double max_arm;  ///< as Pivot has it
  double radius;   ///< from the pivot to the farthest point of the surface
  bool turns;      ///< false for a circle about its centre, whose surface only slides
  Walls walls;
  double relaxation_time;
  Structure structure;
  Box<Dof::count> range;
  Rows band;        ///< all the rows that its kernels may touch, wherever it goes
  int accumulator;  ///< where its MotionAccumulators starts
  int max_links;    ///< in any one step

  WAKELINE_INLINE Outline at(const DofVector& displacement) const {
    Outline moved = at_rest;
    const Vec2 turn = turns ? exec::direction(displacement[Dof::angle]) : Vec2{1, 0};
    moved.shape = at_rest.shape.moved(at_rest.spacing * pivot, turn,
                                      at_rest.spacing * linear_part(displacement));
    return moved;
  }
  /// A bound on the speed of its surface.
  WAKELINE_INLINE double surface_speed(const DofVector& velocity) const {
    return wakeline::surface_speed(velocity, radius);
  }
};

/// One step of a moving body.
struct BodyStep {
  Outline before, now;  ///< its outline before and after the move
  Vec2 pivot;
  double max_arm;
  Kinematics state;

  /// The solid's velocity at `arm` from the pivot.
  WAKELINE_INLINE Vec2 velocity_at(Vec2 arm) const { return point_velocity(state.velocity, arm); }
  /// Contains every cell that the step may cover, uncover or cut a link of.
  WAKELINE_INLINE Box2 window() const { return now.bounds().grown(link_reach); }
};

/// Sums over a sprung body's links at its predicted velocity: the load, then the upper triangle of
/// the resistance that `respond` takes. Torques in both use BodyLink::scaled_arm.
struct TrialSums {
  static constexpr int load = 0, count = 9;
  static constexpr int resistance(int i, int j) {
    return Dof::count + i + j + (i > 0 && j > 0 ? 1 : 0);
  }
};

/// What the moving bodies' kernels of one step read and write. Its arrays are indexed by `mover`: a
/// body's place among those that move.
struct MovingData {
  int count;
  const MovingBody* bodies;
  const Kinematics* commands;  ///< followed by those of the batch's later steps
  Kinematics* states;          ///< after the last step that was solved
  BodyStep* body_steps;        ///< for two steps, as one is predicted before the other has ended
  exec::Fixed* trial_sums;
  Slab slab;
  bool reports;  ///< whether this is the rank that writes the states among the accumulators

  /// From that of a batch's first step.
  MovingData after(int steps) const {
    MovingData later = *this;
    later.commands += steps * count;
    later.body_steps += steps % 2 * count;
    return later;
  }

  /// Whether a row and both its neighbours are in a body's band, and held by this rank.
  constexpr bool covers_row(int mover, int y) const {
    const Rows& band = bodies[mover].band;
    return band.contains(y - 1) && band.contains(y + 1) && slab.holds(y - 1) && slab.holds(y) &&
           slab.holds(y + 1);
  }
};

/// Moves a body to its place in the coming step, and clears its trial sums.
WAKELINE_INLINE void predict_body(const MovingData& data, int mover) {
  const MovingBody& body = data.bodies[mover];
  const Kinematics& last = data.states[mover];
  const Kinematics next = predict(body.structure, last, data.commands[mover]);
  data.body_steps[mover] = {body.at(last.displacement), body.at(next.displacement),
                            body.pivot + linear_part(next.displacement), body.max_arm, next};
  for (int i = 0; i < TrialSums::count; ++i) data.trial_sums[TrialSums::count * mover + i] = 0;
}

WAKELINE_INLINE DofVector response_to_trial(const MovingData& data, int mover) {
  const MovingBody& body = data.bodies[mover];
  const exec::Fixed* sums = data.trial_sums + TrialSums::count * mover;
  const DofVector scale{1, 1, body.max_arm};
  DofVector load;
  DofMatrix resistance;
  unroll<Dof::count>([&](auto i) {
    load[i] = scale[i] * exec::from_fixed(sums[TrialSums::load + i]);
    unroll<Dof::count>([&](auto j) {
      resistance[i][j] = scale[i] * scale[j] * exec::from_fixed(sums[TrialSums::resistance(i, j)]);
    });
  });
  return respond(body.structure, data.states[mover], data.body_steps[mover].state, load,
                 resistance);
}

/// Solves for the step's velocity, and reports the body's state. A sprung body that would be too
/// fast is held still, so that it stays in its band until the run has stopped.
WAKELINE_INLINE void solve_body(const MovingData& data, int mover, const StepData& step) {
  const MovingBody& body = data.bodies[mover];
  Kinematics& state = data.body_steps[mover].state;
  bool too_fast = false;
  if (body.structure.is_sprung()) {
    const DofVector velocity = response_to_trial(data, mover);
    too_fast = !(body.surface_speed(velocity) <= limits::max_speed);
    state.velocity = too_fast ? DofVector{} : velocity;
  }
  data.states[mover] = state;
  if (!data.reports) return;
  exec::Fixed* own = step.accumulators + body.accumulator;
  own[MotionAccumulators::too_fast] = too_fast ? 1 : 0;
  unroll<Dof::count>([&](auto i) {
    own[MotionAccumulators::displacement + i] = std::bit_cast<exec::Fixed>(state.displacement[i]);
    own[MotionAccumulators::velocity + i] = std::bit_cast<exec::Fixed>(state.velocity[i]);
  });
}

}  // namespace wakeline::lattice
