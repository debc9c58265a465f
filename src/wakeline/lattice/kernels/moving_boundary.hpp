#pragma once

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/moving_cuts.hpp"

// What a moving body does to the cells around it; `move_bodies` in lattice/step.hpp has the order.
// All of it comes before a step's streaming, while the cells hold the G of their last collision.
namespace wakeline::lattice {

/// G_q of the neighbour along `way` of a cell of the domain. Beyond a slip side that is a mirror
/// image.
template <class Cells, class Stencil = typename Cells::Stencil>
WAKELINE_INLINE auto& outgoing_beside(const Cells& cells, const Extent& extent, const Cell3& cell,
                                      int way, int q) {
  Cell3 beside = offset_by(cell, direction_of<Stencil>(way));
  if (!extent.is_inner(cell, Stencil::dimensions)) {
    beside = extent.wrapped(beside);
    Cell3 c = direction_of<Stencil>(q);
    unroll<Stencil::dimensions>([&](auto axis) {
      if (unsigned(beside[axis]) < unsigned(extent.cells[axis])) return;
      beside[axis] = cell[axis];
      c[axis] = -c[axis];
    });
    q = Stencil::direction(c[0], c[1], c[2]);
  }
  return cells.outgoing(beside, q);
}

/// From a body's pivot to a cell's centre.
template <class Stencil>
WAKELINE_INLINE Vec3 arm_to(const Cell3& cell, const BodyStep& body_step) {
  const Vec3 arm = center_of(cell) - body_step.pivot();
  return Stencil::dimensions == 2 ? in_space(in_plane(arm)) : arm;
}

/// G = f_eq(the donors' mean density, the wall's velocity) + G_neq(the outermost donor).
template <class Cells, class Stencil = typename Cells::Stencil>
WAKELINE_INLINE void refill(const Cells& cells, const MovingData& data, const CellChange& change) {
  const auto donor_along = [&](int q) {
    return outgoing_populations(
        cells, data.extent.wrapped(offset_by(change.cell, direction_of<Stencil>(q))));
  };
  double excess_density = 0;
  for (int q = 0, count = 0; q < Stencil::size; ++q) {
    if (has(change.donors.directions, q))
      excess_density += (moments(donor_along(q)).excess_density - excess_density) / ++count;
  }
  Populations<Stencil, double> f{};
  if (change.donors.outermost >= 0) {
    f = donor_along(change.donors.outermost);
    const Populations<Stencil, double> g_eq = equilibrium<Stencil>(flow_after_collision(f, {}));
    unroll<Stencil::size>([&](auto i) { f[i] -= g_eq[i]; });
  }
  const BodyStep& body_step = data.body_steps[change.mover];
  const Populations<Stencil, double> f_eq = equilibrium<Stencil>(
      {excess_density, to_vector(body_step.twist.at(arm_to<Stencil>(change.cell, body_step)))});
  const Cell3 own = data.extent.wrapped(change.cell);
  unroll<Stencil::size>(
      [&](auto i) { cells.outgoing(own, i) = static_cast<typename Cells::Real>(f_eq[i] + f[i]); });
}

template <class Stencil>
WAKELINE_INLINE void add_to_ledger(exec::Fixed* sums, const Vec3& vector) {
  exec::reduce_into(sums[0], vector.x(), exec::fine_scale);
  exec::reduce_into(sums[1], vector.y(), exec::fine_scale);
  if constexpr (Stencil::dimensions == 3) exec::reduce_into(sums[2], vector.z(), exec::fine_scale);
}

/// Enters a cell in MotionAccumulators::Cells.
template <class Stencil>
WAKELINE_INLINE void add_to_ledger(exec::Fixed* sums, const Moments<Stencil, double>& cell) {
  using Sums = MotionAccumulators::Cells;
  add_to_ledger<Stencil>(sums + Sums::momentum, to_vec(cell.momentum));
  exec::reduce_into(sums[Sums::excess_mass], cell.excess_density, exec::fine_scale);
  exec::add_to(sums[Sums::count], 1);
}

/// To the TrialSums of a body's sprung freedoms.
template <class Stencil>
WAKELINE_INLINE void add_trial_force(const MovingData& data, int mover, const Vec3& scaled_arm,
                                     const Vec3& force) {
  const Structure& structure = data.bodies[mover].structure;
  const DofVector load = structure.load_of(force, cross3(scaled_arm, force));
  exec::Fixed* sums = data.trial_sums + TrialSums::count * mover + TrialSums::load;
  unroll<Dof::count_in(Stencil::dimensions)>([&](auto i) {
    if (structure.is_sprung(i))
      exec::reduce_into(sums[i], load[i], TrialSums::scale(Stencil::dimensions));
  });
}

/// Gives the body a covered cell's momentum relative to the wall. Wen's term in the link force
/// already accounts for the rest, so the mean force equals the momentum that the fluid loses.
template <class Stencil>
WAKELINE_INLINE void absorb_momentum(const MovingData& data, const CellChange& change,
                                     const Moments<Stencil, double>& cell, const StepData& step) {
  const MovingBody& body = data.bodies[change.mover];
  const BodyStep& body_step = data.body_steps[change.mover];
  const Vec3 arm = arm_to<Stencil>(change.cell, body_step);
  const Vec3 slip = to_vec(cell.momentum) - cell.density() * body_step.twist.at(arm);
  add_load<Stencil>(step.accumulators + AccumulatorLayout::body(body.index()), arm / body.max_arm,
                    slip, step.sum_scale);
  add_trial_force<Stencil>(data, change.mover, arm / body.max_arm, slip);
}

/// Only uncovered cells are written, and none of them is a donor, so the changes may come in any
/// order.
template <class Cells, class Stencil = typename Cells::Stencil>
WAKELINE_INLINE void cover_or_uncover(const Cells& cells, const MovingData& data,
                                      const CellChange& change, const StepData& step) {
  const Cell3 cell = data.extent.wrapped(change.cell);
  const bool is_owned = data.slab.owned().contains(cell[1]);
  exec::Fixed* own = step.accumulators + data.bodies[change.mover].accumulator;
  if (change.covered && is_owned) {
    const auto lost = moments(outgoing_populations(cells, cell));
    add_to_ledger(own + MotionAccumulators::cover, lost);
    absorb_momentum(data, change, lost, step);
  }
  if (change.uncovered) refill(cells, data, change);
  if (!is_owned) return;
  cells.solid(cell) = change.uncovered ? CellKind::fluid : CellKind::solid;
  if (!change.uncovered) return;
  add_to_ledger(own + MotionAccumulators::uncover, moments(outgoing_populations(cells, cell)));
  if (change.donors.outermost >= 0) return;
  exec::add_to(own[change.donors.directions == 0 ? MotionAccumulators::no_donor
                                                 : MotionAccumulators::eq_only],
               1);
}

WAKELINE_INLINE WallMotion wall_motion_at(const MovingLink& moving, const MovingData& data) {
  return wall_motion(moving.link, data.body_steps[moving.mover].twist.at(moving.link.arm));
}

/// Adds a sprung body's link to its TrialSums. For every body it also copies the link's inputs:
/// across a thin body, `bounce_back` of another link overwrites them.
template <class Cells, class Stencil = typename Cells::Stencil>
WAKELINE_INLINE void add_trial_load(const Cells& cells, const MovingData& data, MovingLink& moving,
                                    const StepData& step) {
  const BodyLink& link = moving.link;
  const auto behind = [&](double weight, int q) {
    if (weight == 0) return 0.0;
    if (Stencil::dimensions == 3 && link.is_in_gap)
      return before_collision(cells, {link.at, 0, link.toward, link.back}, step.kept_stress);
    return double(outgoing_beside(cells, data.extent, link.at, link.back, q));
  };
  moving.inputs = {cells.outgoing(link.at, link.toward), cells.outgoing(link.at, link.back),
                   behind(link.weights.behind, link.toward),
                   behind(link.weights.opposite_behind, link.back)};
  const Structure& structure = data.bodies[moving.mover].structure;
  if (!structure.is_sprung() || !data.slab.owned().contains(link.at[1])) return;

  const WallMotion wall = wall_motion_at(moving, data);
  const double returned = reflected(link, moving.inputs, wall, step);
  add_trial_force<Stencil>(data, moving.mover, link.scaled_arm(),
                           MomentumExchange(link, wall, moving.inputs.self, returned).force);

  exec::Fixed* sums = data.trial_sums + TrialSums::count * moving.mover;
  const DofVector lever =
      structure.load_of(link.direction, cross3(link.scaled_arm(), link.direction));
  const double gain = 6 * link.lattice_weight / link.weights.wall_divisor;
  unroll<Dof::count_in(Stencil::dimensions)>([&](auto i) {
    if (!structure.is_sprung(i)) return;
    unroll<i + 1>([&](auto j) {
      exec::reduce_into(sums[TrialSums::resistance(i, j)], gain * lever[i] * lever[j],
                        TrialSums::scale(Stencil::dimensions));
    });
  });
}

/// The returning population takes the place of the one that the cell beyond the wall would send.
template <class Cells, class Stencil = typename Cells::Stencil>
WAKELINE_INLINE void bounce_back(const Cells& cells, const MovingData& data,
                                 const MovingLink& moving, const StepData& step) {
  const BodyLink& link = moving.link;
  const WallMotion wall = wall_motion_at(moving, data);
  const auto returned =
      static_cast<typename Cells::Real>(reflected(link, moving.inputs, wall, step));
  outgoing_beside(cells, data.extent, link.at, link.toward, link.back) = returned;
  if (!data.slab.owned().contains(link.at[1])) return;

  const MomentumExchange exchange(link, wall, moving.inputs.self, returned);
  accumulate_load<Stencil>(link, wall, exchange, step);
  exec::Fixed* own = step.accumulators + data.bodies[moving.mover].accumulator;
  add_to_ledger<Stencil>(own + MotionAccumulators::link_cme, exchange.momentum);
  add_to_ledger<Stencil>(own + MotionAccumulators::link_wen, exchange.mass * wall.velocity);
  exec::reduce_into(own[MotionAccumulators::link_dm], exchange.mass, exec::fine_scale);
}

}  // namespace wakeline::lattice
