#pragma once

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/moving_body.hpp"

// What a moving body does to the cells around it; `move_bodies` in lattice/step.hpp has the order.
// All of it comes before a step's streaming, while the cells hold the G of their last collision.
namespace wakeline::lattice {

constexpr Vec2 velocity_of(int q) { return {double(D2Q9::cx(q)), double(D2Q9::cy(q))}; }
constexpr Cell2 neighbour(Cell2 cell, int q) {
  return {cell[0] + D2Q9::cx(q), cell[1] + D2Q9::cy(q)};
}

/// The neighbours of an uncovered cell that are fluid both before and after the move.
struct Donors {
  unsigned directions = 0;
  int outermost = 0;  ///< the direction that lies best along the normal; 0 if none is outward
};

/// A cell that a body has just covered or uncovered.
struct CellChange {
  Cell2 cell;
  int mover;
  bool covered;
  Donors donors;  ///< if it is uncovered
};

/// A link that a moving body cuts in this step.
struct MovingLink {
  BodyLink link;
  int mover;
  LinkValues inputs;
};

/// Whether `q` is in a set of directions that has a bit for each.
constexpr bool has(unsigned directions, int q) { return (directions >> q & 1U) != 0; }

/// No surface moves as far as a link reaches, so only cells this near to it can be affected.
constexpr bool is_near(double clearance) {
  return clearance > -link_reach && clearance < link_reach;
}

WAKELINE_INLINE Donors find_donors(const BodyStep& body_step, Cell2 cell) {
  const Vec2 normal = body_step.now.normal(center_of(cell));
  Donors donors;
  double best = 0;
  for (int q = 1; q < D2Q9::size; ++q) {
    const Vec2 center = center_of(neighbour(cell, q));
    if (is_solid(body_step.before.clearance(center)) || is_solid(body_step.now.clearance(center)))
      continue;
    donors.directions |= 1U << q;
    const double outward = dot(velocity_of(q), normal);
    if (outward <= best) continue;
    best = outward;
    donors.outermost = q;
  }
  return donors;
}

/// Passes to `found.add` a CellChange if the body has covered or uncovered `cell`, and a MovingLink
/// for each of its links that the body cuts. `clearance` is the cell's after the move.
template <class Findings>
WAKELINE_INLINE void find_changes(const MovingData& data, int mover, Cell2 cell, double clearance,
                                  Findings& found) {
  const BodyStep& body_step = data.body_steps[mover];
  const Vec2 center = center_of(cell);
  const bool solid = is_solid(clearance);
  if (solid != is_solid(body_step.before.clearance(center)))
    found.add(CellChange{cell, mover, solid, solid ? Donors{} : find_donors(body_step, cell)});
  if (solid) return;

  // A link cannot be cut if the clearances of its two ends add up to more than its length.
  unsigned in_doubt = 0, ends_in_solid = 0;
  for (int q = 1; q < D2Q9::size; ++q) {
    const double beyond = body_step.now.clearance(center + velocity_of(q));
    const double length = (q <= 4 ? 1 : std::numbers::sqrt2) + 2 * limits::surface_tolerance;
    in_doubt |= unsigned(clearance + beyond <= length) << q;
    ends_in_solid |= unsigned(is_solid(beyond)) << q;
  }
  const auto path_of = [&](int q) {
    return Path<2>{center, velocity_of(q), velocity_of(q), Path<2>::Kind::straight,
                   has(ends_in_solid, q)};
  };
  const auto cut_of = [&](int q) {
    return has(in_doubt, q)
               ? find_cut(std::span(&body_step.now, 1), path_of(q), data.bodies[mover].walls)
               : ContactWith<Outline>{};
  };
  for (int q = 1; q < D2Q9::size; ++q) {
    const auto cut = cut_of(q);
    if (!cut) continue;
    const bool fluid_behind = !cut_of(D2Q9::opposite(q));
    const LinkWeights weights = link_weights(
        data.bodies[mover].walls, data.bodies[mover].relaxation_time, cut.distance, fluid_behind);
    found.add(MovingLink{cut_link(in_space(cell), q, {2}, path_of(q), cut, weights,
                                  {in_space(body_step.pivot), body_step.max_arm}),
                         mover});
  }
}

/// G = f_eq(the donors' mean density, the wall's velocity) + G_neq(the outermost donor).
template <class Cells>
WAKELINE_INLINE void refill(const Cells& cells, const BodyStep& body_step, Cell2 cell,
                            const Donors& donors) {
  Populations<D2Q9, double> f{};
  double excess_density = 0;
  int count = 0;
  for (int q = 1; q < D2Q9::size; ++q) {
    if (!has(donors.directions, q)) continue;
    const Cell2 donor = neighbour(cell, q);
    const Populations<D2Q9, double> g = outgoing_populations(cells, in_space(donor));
    const Flow<double> flow = flow_after_collision(g, {0, 0});
    excess_density += (flow.excess_density - excess_density) / ++count;
    if (q != donors.outermost) continue;
    const Populations<D2Q9, double> g_eq = equilibrium<D2Q9>(flow);
    unroll<D2Q9::size>([&](auto i) { f[i] = g[i] - g_eq[i]; });
  }
  const Vec2 u = body_step.velocity_at(center_of(cell) - body_step.pivot);
  const Populations<D2Q9, double> f_eq = equilibrium<D2Q9>({excess_density, {u.x(), u.y()}});
  unroll<D2Q9::size>([&](auto i) {
    cells.outgoing(in_space(cell), i) = static_cast<typename Cells::Real>(f_eq[i] + f[i]);
  });
}

WAKELINE_INLINE void add_to_ledger(exec::Fixed* sums, Vec2 vector) {
  exec::reduce_into(sums[0], vector.x(), exec::fine_scale);
  exec::reduce_into(sums[1], vector.y(), exec::fine_scale);
}

/// Gives the body a covered cell's momentum relative to the wall. Wen's term in the link force
/// already accounts for the rest, so the mean force equals the momentum that the fluid loses.
WAKELINE_INLINE void absorb_momentum(const MovingData& data, const CellChange& change,
                                     const Moments<D2Q9, double>& cell, const StepData& step) {
  const BodyStep& body_step = data.body_steps[change.mover];
  const Vec2 arm = center_of(change.cell) - body_step.pivot;
  const Vec2 slip =
      Vec2{cell.momentum.x, cell.momentum.y} - cell.density() * body_step.velocity_at(arm);
  const Vec3 scaled_arm = in_space(arm / body_step.max_arm);
  add_load<D2Q9>(step.accumulators + AccumulatorLayout::body(body_step.now.body), scaled_arm,
                 in_space(slip), step.sum_scale);
  if (!data.bodies[change.mover].structure.is_sprung()) return;
  add_load<D2Q9>(data.trial_sums + TrialSums::count * change.mover + TrialSums::load, scaled_arm,
                 in_space(slip));
}

/// Only uncovered cells are written and only donors are read, so the changes may come in any order.
template <class Cells>
WAKELINE_INLINE void cover_or_uncover(const Cells& cells, const MovingData& data,
                                      const CellChange& change, const StepData& step) {
  const BodyStep& body_step = data.body_steps[change.mover];
  const Cell3 cell = in_space(change.cell);
  const Donors& donors = change.donors;
  if (!change.covered) refill(cells, body_step, change.cell, donors);
  if (!data.slab.owned().contains(cell[1])) return;

  cells.solid(cell) = change.covered ? 1 : 0;
  exec::Fixed* own = step.accumulators + data.bodies[change.mover].accumulator;
  exec::Fixed* sums =
      own + (change.covered ? MotionAccumulators::cover : MotionAccumulators::uncover);
  const auto m = moments(outgoing_populations(cells, cell));
  add_to_ledger(sums + MotionAccumulators::Cells::momentum, {m.momentum.x, m.momentum.y});
  exec::reduce_into(sums[MotionAccumulators::Cells::excess_mass], m.excess_density,
                    exec::fine_scale);
  exec::add_to(sums[MotionAccumulators::Cells::count], 1);
  if (change.covered) return absorb_momentum(data, change, m, step);
  if (donors.outermost != 0) return;
  exec::add_to(
      own[donors.directions == 0 ? MotionAccumulators::no_donor : MotionAccumulators::eq_only], 1);
}

WAKELINE_INLINE WallMotion wall_motion_at(const MovingLink& moving, const MovingData& data) {
  const Vec2 velocity = data.body_steps[moving.mover].velocity_at(in_plane(moving.link.arm));
  return wall_motion(moving.link, in_space(velocity));
}

/// Adds a sprung body's link to its TrialSums. For every body it also copies the link's inputs:
/// across a thin body, `bounce_back` of another link overwrites them.
template <class Cells>
WAKELINE_INLINE void add_trial_load(const Cells& cells, const MovingData& data, MovingLink& moving,
                                    const StepData& step) {
  const BodyLink& link = moving.link;
  const Cell3 behind = in_space(neighbour(in_plane(link.at), link.back));
  moving.inputs = {cells.outgoing(link.at, link.toward), cells.outgoing(link.at, link.back),
                   link.weights.behind != 0 ? cells.outgoing(behind, link.toward) : 0,
                   link.weights.opposite_behind != 0 ? cells.outgoing(behind, link.back) : 0};
  if (!data.bodies[moving.mover].structure.is_sprung() || !data.slab.owned().contains(link.at[1]))
    return;

  exec::Fixed* sums = data.trial_sums + TrialSums::count * moving.mover;
  const WallMotion wall = wall_motion_at(moving, data);
  const double returned = reflected(link, moving.inputs, wall, step);
  add_load<D2Q9>(sums + TrialSums::load, link.scaled_arm(),
                 MomentumExchange(link, wall, moving.inputs.self, returned).force);

  const DofVector lever{link.direction.x(), link.direction.y(),
                        cross3(link.scaled_arm(), link.direction).z()};
  const double gain = 6 * link.lattice_weight / link.weights.wall_divisor;
  unroll<Dof::count>([&](auto i) {
    unroll<i + 1>([&](auto j) {
      exec::reduce_into(sums[TrialSums::resistance(i, j)], gain * lever[i] * lever[j]);
    });
  });
}

/// The returning population takes the place of the one that the cell beyond the wall would send.
template <class Cells>
WAKELINE_INLINE void bounce_back(const Cells& cells, const MovingData& data,
                                 const MovingLink& moving, const StepData& step) {
  const BodyLink& link = moving.link;
  const WallMotion wall = wall_motion_at(moving, data);
  const auto returned =
      static_cast<typename Cells::Real>(reflected(link, moving.inputs, wall, step));
  const Cell2 beyond = neighbour(in_plane(link.at), link.toward);
  cells.outgoing(in_space(beyond), link.back) = returned;
  if (!data.slab.owned().contains(link.at[1])) return;

  const MomentumExchange exchange(link, wall, moving.inputs.self, returned);
  accumulate_load<D2Q9>(link, wall, exchange, step);
  exec::Fixed* own = step.accumulators + data.bodies[moving.mover].accumulator;
  add_to_ledger(own + MotionAccumulators::link_cme, in_plane(exchange.momentum));
  add_to_ledger(own + MotionAccumulators::link_wen, exchange.mass * in_plane(wall.velocity));
  exec::reduce_into(own[MotionAccumulators::link_dm], exchange.mass, exec::fine_scale);
}

}  // namespace wakeline::lattice
