#pragma once

#include <cstdint>

#include "wakeline/lattice/kernels/step.hpp"
#include "wakeline/lattice/limits.hpp"

namespace wakeline::lattice {

/// A lattice link from a fluid cell that a body's surface cuts. The population that returns is
///
///     f_back = self G_toward(x) + opposite G_back(x) + behind G_toward(x - c) + push + w refund.
struct BodyLink {
  struct Weights {
    double self, opposite, behind;
    double wall_divisor;  ///< push = -6 w c·u_wall / wall_divisor
  };
  /// The populations that the weights apply to.
  struct Inputs {
    double self, opposite, behind;
  };

  int x, y;
  int body;
  std::uint8_t toward, back;
  double lattice_weight;
  Weights weights;
  Vec2 direction;   ///< in which the population meets the wall
  Vec2 arm;         ///< from the body's axle to the wall
  Vec2 scaled_arm;  ///< over the axle's reach, which keeps torque in range of a fixed-point sum
};

/// Linear interpolated bounce-back (Bouzidi, Firdaouss & Lallemand 2001) from a wall `fraction` of
/// the way along the link.
WAKELINE_INLINE BodyLink::Weights bouzidi(double fraction, bool fluid_behind) {
  if (fraction < 0.5 && fluid_behind) return {2 * fraction, 0, 1 - 2 * fraction, 1};
  // In a gap, a near wall is taken as a little over halfway. At exactly halfway, the cell's
  // momentum would change sign at every step and never decay.
  const double twice = fraction < 0.5 - limits::surface_tolerance ? 1.1 : 2 * fraction;
  return {1 / twice, 1 - 1 / twice, 0, twice};
}

/// Of a solid that moves at `velocity`, with fluid leaving it at `blowing` more.
WAKELINE_INLINE WallMotion wall_motion(const BodyLink& link, Vec2 velocity, Vec2 blowing = {}) {
  const auto flux = [&](Vec2 u) { return -6 * link.lattice_weight * dot(link.direction, u); };
  return {flux(velocity + blowing) / link.weights.wall_divisor, velocity, flux(blowing)};
}

WAKELINE_INLINE double reflected(const BodyLink& link, const BodyLink::Inputs& g,
                                 const WallMotion& wall, const Step& step) {
  const BodyLink::Weights& weights = link.weights;
  return weights.self * g.self + weights.opposite * g.opposite + wall.push +
         link.lattice_weight * step.refund[link.body] + weights.behind * g.behind;
}

/// What a link passes between fluid and body in one step.
struct Exchange {
  Vec2 momentum;  ///< to the body
  double mass;    ///< to the fluid
  Vec2 force;     ///< the momentum as seen from the wall (Wen et al. 2014)

  WAKELINE_INLINE Exchange(const BodyLink& link, const WallMotion& wall, double sent,
                           double returned)
      : momentum((sent + returned) * link.direction),
        mass(returned - sent),
        force(momentum + mass * wall.velocity) {}
};

WAKELINE_INLINE void add_load(exec::Fixed* sums, const BodyLink& link, Vec2 force) {
  exec::accumulate(sums[Freedom::x], force.x());
  exec::accumulate(sums[Freedom::y], force.y());
  exec::accumulate(sums[Freedom::angle], cross(link.scaled_arm, force));
}

WAKELINE_INLINE void tally(const BodyLink& link, const WallMotion& wall, const Exchange& exchange,
                           exec::Fixed* tallies) {
  exec::Fixed* own = tallies + TallyLayout::body(link.body);
  add_load(own, link, exchange.force);
  exec::accumulate(own[Freedom::count], exchange.mass - wall.supply);
  if (wall.supply != 0) exec::accumulate(tallies[TallyLayout::inflow], wall.supply);
}

/// `index` is the link's place among the links of all fixed bodies. Each holds two values.
template <class Cells>
WAKELINE_INLINE void hold(const Cells& cells, const BodyLink& link, std::ptrdiff_t index,
                          const Step& step) {
  step.body_held[2 * index] = cells.outgoing(link.x, link.y, link.toward);
  step.body_held[2 * index + 1] = cells.outgoing(link.x, link.y, link.back);
}

template <class Cells>
WAKELINE_INLINE void release(const Cells& cells, const BodyLink& link, std::ptrdiff_t index,
                             const Step& step) {
  // Without fluid behind, that slot is another link's, or holds a solid cell's garbage.
  const BodyLink::Inputs g{
      step.body_held[2 * index], step.body_held[2 * index + 1],
      link.weights.behind != 0 ? cells.incoming(link.x, link.y, link.toward) : 0};
  const WallMotion& wall = step.walls[index];
  const auto returned = static_cast<typename Cells::Real>(reflected(link, g, wall, step));
  cells.incoming(link.x, link.y, link.back) = returned;
  tally(link, wall, Exchange(link, wall, g.self, returned), step.tallies);
}

}  // namespace wakeline::lattice
