#pragma once

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/moving_body.hpp"

// What a moving body does to the cells around it. All of it comes before a step's streaming, while
// these cells hold the populations G of their last collision. Besides `outgoing`, `Cells` has
// `solid(x, y)`, an owned cell's byte in the mask. In order:
//
//     begin_stride    the body moves
//     survey          which cells does it cover and uncover, and which links does it cut?
//     change_sides    covered cells leave the fluid, and uncovered ones are refilled
//     try_link        what would the links do at the predicted velocity?
//     settle_stride   the body responds
//     bounce          the links write the populations that will stream back
namespace wakeline::lattice {

struct Crossing {
  Cell2 cell;
  int mover;
  bool covered;
};

struct MovingLink {
  BodyLink link;
  int mover;
  LinkValues inputs;
};

/// Of a set of directions, with a bit for each.
constexpr bool has(unsigned directions, int q) { return (directions >> q & 1U) != 0; }

/// No surface moves as far as a link reaches, so cells farther from it than that have no part.
constexpr bool is_near(double clearance) {
  return clearance > -link_reach && clearance < link_reach;
}

/// For a cell that is near the body, with its present `clearance`. It reads no populations, and
/// passes what it finds to `found.add`.
template <class Findings>
WAKELINE_INLINE void survey(const BandStep& band, int mover, Cell2 cell, double clearance,
                            Findings& found) {
  const Stride& stride = band.strides[mover];
  const Vec2 center = center_of(cell);
  const bool solid = is_solid(clearance);
  if (solid != is_solid(stride.before.clearance(center))) found.add(Crossing{cell, mover, solid});
  if (solid) return;

  // A link is clear if the clearances of its two ends together span it.
  unsigned in_doubt = 0, ends_in_solid = 0;
  for (int q = 1; q < Stencil::size; ++q) {
    const double beyond = stride.now.clearance(center + velocity_of(q));
    const double length = (q <= 4 ? 1 : std::numbers::sqrt2) + 2 * limits::surface_tolerance;
    in_doubt |= unsigned(clearance + beyond <= length) << q;
    ends_in_solid |= unsigned(is_solid(beyond)) << q;
  }
  const auto path_of = [&](int q) {
    return Path{center, velocity_of(q), velocity_of(q), Path::Kind::straight,
                has(ends_in_solid, q)};
  };
  const auto cut_of = [&](int q) {
    return has(in_doubt, q) ? find_cut({&stride.now, 1}, path_of(q), band.bodies[mover].walls)
                            : Contact{};
  };
  for (int q = 1; q < Stencil::size; ++q) {
    const Contact cut = cut_of(q);
    if (!cut) continue;
    const bool fluid_behind = !cut_of(Stencil::opposite(q));
    const LinkWeights weights = link_weights(
        band.bodies[mover].walls, band.bodies[mover].relaxation_time, cut.distance, fluid_behind);
    found.add(MovingLink{cut_link(cell, q, path_of(q), cut, weights, stride.axle), mover});
  }
}

/// The neighbours of an uncovered cell that are fluid both before and after the move.
struct Donors {
  unsigned directions = 0;
  int outermost = 0;  ///< the direction that lies best along the normal; 0 if none is outward
};

WAKELINE_INLINE Donors find_donors(const Stride& stride, Cell2 cell) {
  const Vec2 normal = stride.now.normal(center_of(cell));
  Donors donors;
  double best = 0;
  for (int q = 1; q < Stencil::size; ++q) {
    const Vec2 center = center_of(neighbour(cell, q));
    if (is_solid(stride.before.clearance(center)) || is_solid(stride.now.clearance(center)))
      continue;
    donors.directions |= 1U << q;
    const double outward = dot(velocity_of(q), normal);
    if (outward <= best) continue;
    best = outward;
    donors.outermost = q;
  }
  return donors;
}

/// G = f_eq(the donors' mean density, the wall's velocity) + G_neq(the outermost donor).
template <class Cells>
WAKELINE_INLINE void refill(const Cells& cells, const Stride& stride, Cell2 cell,
                            const Donors& donors) {
  Populations<double> f{};
  double excess_density = 0;
  int count = 0;
  for (int q = 1; q < Stencil::size; ++q) {
    if (!has(donors.directions, q)) continue;
    const Cell2 donor = neighbour(cell, q);
    const Populations<double> g = outgoing_populations(cells, donor[0], donor[1]);
    const Flow<double> flow = flow_after_collision(g, {0, 0});
    excess_density += (flow.excess_density - excess_density) / ++count;
    if (q != donors.outermost) continue;
    const Populations<double> g_eq = equilibrium(flow);
    unroll<Stencil::size>([&](auto i) { f[i] = g[i] - g_eq[i]; });
  }
  const Vec2 u = stride.velocity_at(center_of(cell) - stride.axle.at);
  const Populations<double> f_eq = equilibrium({excess_density, {u.x(), u.y()}});
  unroll<Stencil::size>([&](auto i) {
    cells.outgoing(cell[0], cell[1], i) = static_cast<typename Cells::Real>(f_eq[i] + f[i]);
  });
}

WAKELINE_INLINE void add_to_ledger(exec::Fixed* sums, Vec2 vector) {
  exec::accumulate(sums[0], vector.x(), exec::fine_scale);
  exec::accumulate(sums[1], vector.y(), exec::fine_scale);
}

/// Wen's term stands for the momentum that covered cells would have at the wall's velocity. The
/// body takes the rest of theirs too, so that its force has the mean that the ledger gives.
WAKELINE_INLINE void absorb(const BandStep& band, const Crossing& crossing,
                            const Moments<double>& cell, const Step& step) {
  const Stride& stride = band.strides[crossing.mover];
  const Vec2 arm = center_of(crossing.cell) - stride.axle.at;
  const Vec2 slip =
      Vec2{cell.momentum.x, cell.momentum.y} - cell.density() * stride.velocity_at(arm);
  add_load(step.tallies + TallyLayout::body(stride.now.body), arm / stride.axle.reach, slip);
  if (!band.bodies[crossing.mover].structure.is_sprung()) return;
  add_load(band.trial_sums + TrialSums::count * crossing.mover + TrialSums::load,
           arm / stride.axle.reach, slip);
}

/// Only uncovered cells are written and only donors are read, so cells may cross in any order.
template <class Cells>
WAKELINE_INLINE void change_sides(const Cells& cells, const BandStep& band,
                                  const Crossing& crossing, const Step& step) {
  const Stride& stride = band.strides[crossing.mover];
  const int x = crossing.cell[0], y = crossing.cell[1];
  const Donors donors = crossing.covered ? Donors{} : find_donors(stride, crossing.cell);
  if (!crossing.covered) refill(cells, stride, crossing.cell, donors);
  if (!band.slab.owned().contains(y)) return;

  cells.solid(x, y) = crossing.covered ? 1 : 0;
  exec::Fixed* own = step.tallies + band.bodies[crossing.mover].tally;
  exec::Fixed* sums = own + (crossing.covered ? MotionTally::cover : MotionTally::uncover);
  const Moments<double> m = moments(outgoing_populations(cells, x, y));
  add_to_ledger(sums + MotionTally::Cells::momentum, {m.momentum.x, m.momentum.y});
  exec::accumulate(sums[MotionTally::Cells::excess_mass], m.excess_density, exec::fine_scale);
  exec::add_to(sums[MotionTally::Cells::count], 1);
  if (crossing.covered) return absorb(band, crossing, m, step);
  if (donors.outermost != 0) return;
  exec::add_to(own[donors.directions == 0 ? MotionTally::no_donor : MotionTally::eq_only], 1);
}

/// Reads the link's inputs, since across a thin body one link's input is another's output.
template <class Cells>
WAKELINE_INLINE void try_link(const Cells& cells, const BandStep& band, MovingLink& moving,
                              const Step& step) {
  const BodyLink& link = moving.link;
  const Cell2 behind = neighbour({link.x, link.y}, link.back);
  moving.inputs = {
      cells.outgoing(link.x, link.y, link.toward), cells.outgoing(link.x, link.y, link.back),
      link.weights.behind != 0 ? cells.outgoing(behind[0], behind[1], link.toward) : 0,
      link.weights.opposite_behind != 0 ? cells.outgoing(behind[0], behind[1], link.back) : 0};
  if (!band.bodies[moving.mover].structure.is_sprung() || !band.slab.owned().contains(link.y))
    return;

  exec::Fixed* sums = band.trial_sums + TrialSums::count * moving.mover;
  const WallMotion wall = wall_motion(link, band.strides[moving.mover].velocity_at(link.arm));
  const double returned = reflected(link, moving.inputs, wall, step);
  add_load(sums + TrialSums::load, link.scaled_arm,
           Exchange(link, wall, moving.inputs.self, returned).force);

  const Freedoms lever{link.direction.x(), link.direction.y(),
                       cross(link.scaled_arm, link.direction)};
  const double gain = 6 * link.lattice_weight / link.weights.wall_divisor;
  unroll<Freedom::count>([&](auto i) {
    unroll<i + 1>([&](auto j) {
      exec::accumulate(sums[TrialSums::resistance(i, j)], gain * lever[i] * lever[j]);
    });
  });
}

/// The returning population takes the place of the one that the cell beyond the wall would send.
template <class Cells>
WAKELINE_INLINE void bounce(const Cells& cells, const BandStep& band, const MovingLink& moving,
                            const Step& step) {
  const BodyLink& link = moving.link;
  const WallMotion wall = wall_motion(link, band.strides[moving.mover].velocity_at(link.arm));
  const auto returned =
      static_cast<typename Cells::Real>(reflected(link, moving.inputs, wall, step));
  const Cell2 beyond = neighbour({link.x, link.y}, link.toward);
  cells.outgoing(beyond[0], beyond[1], link.back) = returned;
  if (!band.slab.owned().contains(link.y)) return;

  const Exchange exchange(link, wall, moving.inputs.self, returned);
  tally(link, wall, exchange, step.tallies);
  exec::Fixed* own = step.tallies + band.bodies[moving.mover].tally;
  add_to_ledger(own + MotionTally::link_cme, exchange.momentum);
  add_to_ledger(own + MotionTally::link_wen, exchange.mass * wall.velocity);
  exec::accumulate(own[MotionTally::link_dm], exchange.mass, exec::fine_scale);
}

}  // namespace wakeline::lattice
