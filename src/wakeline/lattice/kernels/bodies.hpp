#pragma once

#include <cstdint>

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/step_data.hpp"
#include "wakeline/lattice/kernels/walls.hpp"

namespace wakeline::lattice {

/// A lattice link from a fluid cell that a body's surface cuts. The population that returns is a
/// weighted sum of its LinkValues, plus the wall's momentum term and the mass correction.
struct BodyLink {
  Cell3 at;
  int body;
  std::uint8_t toward, back;  ///< the directions to the wall and from it
  bool is_in_gap;             ///< there is no fluid behind its cell
  double lattice_weight;
  LinkWeights weights;
  Vec3 direction;      ///< in which the population meets the wall
  Vec3 arm;            ///< from the body's pivot to the wall
  double per_max_arm;  ///< 1 / Pivot::max_arm, which keeps torque within a fixed-point sum

  constexpr Vec3 scaled_arm() const { return per_max_arm * arm; }
};

/// The cell at x - c for a link from x along c. It saves G_back(x - c), which quadratic walls need.
/// If that lies beyond a slip wall, its mirror image saves the weighted sum of both its values.
/// In a gap, the link's own cell may stand in for it, with what it had from there a step before.
struct CellBehind {
  Cell3 at;
  int link;  ///< its place among the links of all fixed bodies
  std::uint8_t toward, back;
  bool stands_in;
  double toward_weight, back_weight;
};

/// For a solid that moves at `velocity`, and blows fluid out at `blowing` relative to itself.
WAKELINE_INLINE WallMotion wall_motion(const BodyLink& link, Vec3 velocity, Vec3 blowing = {}) {
  const auto flux = [&](Vec3 u) { return -6 * link.lattice_weight * dot(link.direction, u); };
  return {flux(velocity + blowing) / link.weights.wall_divisor, velocity, flux(blowing)};
}

/// The population that returns from the wall.
WAKELINE_INLINE double reflected(const BodyLink& link, const LinkValues& g, const WallMotion& wall,
                                 const StepData& step) {
  const LinkWeights& weights = link.weights;
  return weights.self * g.self + weights.opposite * g.opposite + wall.momentum_term +
         link.lattice_weight * step.mass_corrections[link.body] + weights.behind * g.behind +
         weights.opposite_behind * g.opposite_behind;
}

/// What a link passes between fluid and body in one step.
struct MomentumExchange {
  Vec3 momentum;  ///< to the body
  double mass;    ///< to the fluid
  Vec3 force;     ///< the momentum as seen from the wall (Wen et al. 2014)

  WAKELINE_INLINE MomentumExchange(const BodyLink& link, const WallMotion& wall, double sent,
                                   double returned)
      : momentum((sent + returned) * link.direction),
        mass(returned - sent),
        force(momentum + mass * wall.velocity) {}
};

/// To BodySums.
template <class Stencil>
WAKELINE_INLINE void add_load(exec::Fixed* sums, const Vec3& scaled_arm, const Vec3& force,
                              double scale = exec::fixed_scale) {
  const Vec3 torque = cross3(scaled_arm, force);
  exec::reduce_into(sums[BodySums::fx], force.x(), scale);
  exec::reduce_into(sums[BodySums::fy], force.y(), scale);
  exec::reduce_into(sums[BodySums::torque_z], torque.z(), scale);
  if constexpr (Stencil::dimensions == 3) {
    exec::reduce_into(sums[BodySums::fz], force.z(), scale);
    exec::reduce_into(sums[BodySums::torque_x], torque.x(), scale);
    exec::reduce_into(sums[BodySums::torque_y], torque.y(), scale);
  }
}

/// Also adds up the link's mass: a jet's counts as inflow, and the rest is the body's mass error.
template <class Stencil>
WAKELINE_INLINE void accumulate_load(const BodyLink& link, const WallMotion& wall,
                                     const MomentumExchange& exchange, const StepData& step) {
  exec::Fixed* own = step.accumulators + AccumulatorLayout::body(link.body);
  add_load<Stencil>(own, link.scaled_arm(), exchange.force, step.sum_scale);
  exec::reduce_into(own[BodySums::created_mass], exchange.mass - wall.mass_source, step.sum_scale);
  if (wall.mass_source != 0)
    exec::reduce_into(step.accumulators[AccumulatorLayout::inflow], wall.mass_source,
                      step.sum_scale);
}

/// f_toward, from the G of its cell (Geier et al. 2015). It takes the collision to have kept the
/// odd part, and `kept` of the even part's departure from equilibrium, as it nearly does at tau
/// near 1/2.
template <class Cells>
WAKELINE_INLINE double before_collision(const Cells& cells, const CellBehind& cell, double kept) {
  using Stencil = typename Cells::Stencil;
  const Flow<double> flow = flow_after_collision(outgoing_populations(cells, cell.at), {});
  const Vec3 u = to_vec(flow.velocity);
  const double along = dot(as_vec(Directions{Stencil::dimensions}[cell.toward]), u);
  const double equilibrium =
      Stencil::weight(cell.toward) *
      (flow.excess_density + (1 + flow.excess_density) * (4.5 * along * along - 1.5 * dot(u, u)));
  const double toward = cells.outgoing(cell.at, cell.toward),
               back = cells.outgoing(cell.at, cell.back);
  return (toward - back) / 2 + equilibrium + ((toward + back) / 2 - equilibrium) / kept;
}

/// Saves G_toward and G_back of the link's own cell.
template <class Cells>
WAKELINE_INLINE void save(const Cells& cells, const BodyLink& link, const StepData& step) {
  const std::ptrdiff_t index = &link - step.body_links;
  step.body_saved[2 * index] = cells.outgoing(link.at, link.toward);
  step.body_saved[2 * index + 1] = cells.outgoing(link.at, link.back);
}

template <class Cells>
WAKELINE_INLINE void save(const Cells& cells, const CellBehind& cell, const StepData& step) {
  if (Cells::Stencil::dimensions == 3 && cell.stands_in) {
    step.behind_saved[cell.link] = before_collision(cells, cell, step.kept_stress);
    return;
  }
  step.behind_saved[cell.link] = cell.back_weight * cells.outgoing(cell.at, cell.back);
  if (cell.toward_weight != 0)
    step.behind_saved[cell.link] += cell.toward_weight * cells.outgoing(cell.at, cell.toward);
}

template <class Cells>
WAKELINE_INLINE void apply_boundary(const Cells& cells, const BodyLink& link,
                                    const StepData& step) {
  const std::ptrdiff_t index = &link - step.body_links;
  // G_toward(x - c) has just streamed in. With no fluid behind it must not be read: another link
  // may be writing it, or it came from a solid cell and need not be finite.
  const LinkValues g{step.body_saved[2 * index], step.body_saved[2 * index + 1],
                     link.weights.behind != 0 ? cells.incoming(link.at, link.toward) : 0,
                     step.behind_saved_before[index]};
  const WallMotion& wall = step.walls[index];
  const auto returned = static_cast<typename Cells::Real>(reflected(link, g, wall, step));
  cells.incoming(link.at, link.back) = returned;
  accumulate_load<typename Cells::Stencil>(link, wall,
                                           MomentumExchange(link, wall, g.self, returned), step);
}

}  // namespace wakeline::lattice
