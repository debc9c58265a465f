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
    double self, opposite, behind, push;
  };

  int x, y;
  int body;
  std::uint8_t toward, back;
  double lattice_weight;
  Weights weights;
  Vector<double> direction;  ///< in which the population meets the wall
  Vector<double> wall_velocity;
  Vector<double> arm;  ///< from the body's centre to the wall, over the body's reach
};

/// Linear interpolated bounce-back (Bouzidi, Firdaouss & Lallemand 2001) from a wall `fraction` of
/// the way along the link. `wall_term` is 6 w c·u_wall.
WAKELINE_INLINE BodyLink::Weights bouzidi(double fraction, bool fluid_behind, double wall_term) {
  if (fraction < 0.5 && fluid_behind) return {2 * fraction, 0, 1 - 2 * fraction, -wall_term};
  // In a gap, a near wall is taken as a little over halfway. At exactly halfway, the cell's
  // momentum would change sign at every step and never decay.
  const double twice = fraction < 0.5 - limits::surface_tolerance ? 1.1 : 2 * fraction;
  return {1 / twice, 1 - 1 / twice, 0, -wall_term / twice};
}

/// `index` is the link's place among all body links. Each holds two values.
template <class Cells>
WAKELINE_INLINE void hold(const Cells& cells, const BodyLink& link, std::ptrdiff_t index,
                          const Step& step) {
  step.body_held[2 * index] = cells.outgoing(link.x, link.y, link.toward);
  step.body_held[2 * index + 1] = cells.outgoing(link.x, link.y, link.back);
}

/// Also tallies the momentum that the body gains, seen from the wall (Wen et al. 2014).
template <class Cells>
WAKELINE_INLINE void release(const Cells& cells, const BodyLink& link, std::ptrdiff_t index,
                             const Step& step) {
  const BodyLink::Weights& weights = link.weights;
  const double sent = step.body_held[2 * index];
  double sum = weights.self * sent + weights.opposite * step.body_held[2 * index + 1] +
               weights.push + link.lattice_weight * step.refund[link.body];
  // Without fluid behind, that slot is another link's, or holds a solid cell's garbage.
  if (weights.behind != 0) sum += weights.behind * cells.incoming(link.x, link.y, link.toward);
  const auto returned = static_cast<typename Cells::Real>(sum);
  cells.incoming(link.x, link.y, link.back) = returned;

  const double exchanged = sent + returned, gained = returned - sent;
  const double fx = link.direction.x * exchanged + link.wall_velocity.x * gained;
  const double fy = link.direction.y * exchanged + link.wall_velocity.y * gained;
  exec::Fixed* tallies = step.tallies + TallyLayout::body(link.body);
  exec::accumulate(tallies[0], fx);
  exec::accumulate(tallies[1], fy);
  exec::accumulate(tallies[2], link.arm.x * fy - link.arm.y * fx);
  exec::accumulate(tallies[3], gained);
}

}  // namespace wakeline::lattice
