#pragma once

#include <cstdint>
#include <span>

#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/step_data.hpp"

namespace wakeline::lattice {

/// The directions that cross a side are numbered by their components along its own axes, in order.
/// The mirror image of t in the side's normal is count - 1 - t.
template <class Stencil>
struct Slots {
  static constexpr int count = Stencil::size / 3, normal = count / 2;

  static constexpr int first(int t) { return t % 3 - 1; }
  static constexpr int second(int t) { return Stencil::dimensions == 2 ? 0 : t / 3 - 1; }
  static constexpr Vec2 along_side(int t) { return {double(first(t)), double(second(t))}; }
  static constexpr int along_x(int t) { return Stencil::direction(1, first(t), second(t)); }
  static constexpr double weight(int t) { return Stencil::weight(along_x(t)); }
};

template <class Cells>
using SlotsOf = Slots<typename Cells::Stencil>;

/// The boundary condition on one side of the domain.
struct SideCondition {
  enum class Rule : std::uint8_t {
    resting_wall,
    moving_wall,
    slip,
    inlet,
    outlet,
    zou_he_inlet,
    zou_he_outlet,
    interface
  };

  Rule rule;
  /// The directions that point out through the side, in through it, and neither way. Each array is
  /// indexed by Slots.
  std::array<std::uint8_t, 9> leaving, entering, parallel;
  /// Of an outlet: the excess density for a unit of outflow above its running mean. The acoustic
  /// impedance, 1 / c_s, lets sound leave; 0 fixes the pressure.
  double impedance;

  constexpr bool is_plain() const { return rule == Rule::resting_wall || rule == Rule::slip; }
  constexpr bool is_inlet() const { return rule == Rule::inlet || rule == Rule::zou_he_inlet; }
  constexpr bool is_outlet() const { return rule == Rule::outlet || rule == Rule::zou_he_outlet; }
};
using SideConditions = std::array<SideCondition, 6>;

/// A fluid cell along a side. It saves the populations that cross it, each in a slot: a place in
/// the arrays of saved values and of side terms. Its slots start at Slots::count * `index`.
struct SideCell {
  Cell3 at;
  int index;  ///< along the Perimeter
  std::uint8_t side;
  /// If its wall damps, as Model::damps_at_walls asks: a bit for each slot that feeds a link.
  std::uint16_t used_slots;
};

/// A population that enters a cell from outside the domain, and the slot that it comes from.
/// Bounce-back reads the cell's own slot; slip walls and outlets may read a neighbour's.
struct SideLink {
  Cell3 at;
  int slot;
  std::uint8_t q, side;
};

namespace outlet {
/// Steps that the net outflow takes to reach the outlet's density; no batch may be longer.
inline constexpr int delay = 16;
/// The time constant of a cell's trend, the running mean of its outflow, in steps.
inline constexpr double memory = 128;

}  // namespace outlet

template <class Cells>
WAKELINE_INLINE double outward_momentum(const Cells& cells, const SideCondition& side,
                                        const SideCell& cell) {
  double momentum = 0;
  unroll<SlotsOf<Cells>::count>([&](auto t) {
    momentum += double(cells.outgoing(cell.at, side.leaving[t])) -
                double(cells.outgoing(cell.at, side.entering[t]));
  });
  return momentum;
}

/// Adds up the flow through an inlet or an outlet, and updates an outlet cell's trend.
template <class Cells>
WAKELINE_INLINE void measure(const Cells& cells, const SideCell& cell, const StepData& step) {
  const SideCondition& side = step.sides[cell.side];
  if (!side.is_inlet() && !side.is_outlet()) return;
  const double outflow = outward_momentum(cells, side, cell);
  if (side.is_inlet()) {
    exec::reduce_into(step.accumulators[AccumulatorLayout::inflow], -outflow, step.sum_scale);
    return;
  }
  exec::reduce_into(step.accumulators[AccumulatorLayout::outflow], outflow, step.sum_scale);
  double& trend = step.outlet_trend[cell.index];
  trend += (outflow - trend) / outlet::memory;
  exec::reduce_into(step.accumulators[AccumulatorLayout::outflow_trend], trend, step.sum_scale);
}

/// Adds w c·`momentum` to a damped cell's slots, with c along the wall. Where a body or another
/// side has taken some of their links, the normal one makes up the mass.
template <class Slot>
WAKELINE_INLINE void add_along_wall(const SideCell& cell, Vec2 momentum, std::span<double> slots) {
  double mass = 0;
  unroll<Slot::count>([&](auto t) {
    constexpr Vec2 along = Slot::weight(t) * Slot::along_side(t);
    if ((cell.used_slots >> t & 1U) == 0) return;
    slots[t] += dot(along, momentum);
    mass += dot(along, momentum);
  });
  slots[Slot::normal] -= mass;
}

/// Turns halfway bounce-back into the rule of Yu, Mei & Shyy (2003), for the momentum along the
/// wall alone, so that no mass is made. The addition vanishes in steady shear, where the cell's
/// stress matches its speed half a cell from the wall.
template <class Cells>
WAKELINE_INLINE void damp_at_wall(const Cells& cells, const SideCondition& side,
                                  const SideCell& cell, double kept, std::span<double> saved) {
  using Slot = SlotsOf<Cells>;
  Vec2 momentum, stress;  // along the wall, and its flux out through it
  double excess_density = 0, outflow = 0;
  unroll<Slot::count>([&](auto t) {
    constexpr Vec2 along = Slot::along_side(t);
    const double leaving = cells.outgoing(cell.at, side.leaving[t]),
                 entering = cells.outgoing(cell.at, side.entering[t]);
    const double all = leaving + entering + cells.outgoing(cell.at, side.parallel[t]);
    excess_density += all;
    outflow += leaving - entering;
    momentum += all * along;
    stress += (leaving - entering) * along;
  });
  stress += -outflow / (1 + excess_density) * momentum;
  add_along_wall<Slot>(cell, 3 * (1 - kept) / kept * stress - 2 * momentum, saved);
}

/// Saves the populations that leave, for bounce-back or slip. An outlet instead saves those that a
/// ghost cell just outside would send in. The ghost is a copy of the cell, but for its density:
///
///     rho_ghost = 2 rho_outlet - rho,   rho_outlet = 1 + amplitude + impedance (outflow - trend)
///
/// The amplitude is common to the whole outlet, and `apply_boundary` adds it.
template <class Cells>
WAKELINE_INLINE void save(const Cells& cells, const SideCell& cell, const StepData& step) {
  const SideCondition& side = step.sides[cell.side];
  // All is read before any is stored, or a GPU would wait for each load in turn.
  std::array<double, SlotsOf<Cells>::count> saved;
  if (side.rule != SideCondition::Rule::outlet) {
    unroll<SlotsOf<Cells>::count>(
        [&](auto t) { saved[t] = cells.outgoing(cell.at, side.leaving[t]); });
    if (Cells::Stencil::dimensions == 3 && cell.used_slots != 0)
      damp_at_wall(cells, side, cell, step.kept_stress, saved);
  } else {
    const double above_trend = outward_momentum(cells, side, cell) - step.outlet_trend[cell.index];
    const double own = moments(outgoing_populations(cells, cell.at)).excess_density;
    const double density_jump = 2 * (side.impedance * above_trend - own);
    unroll<SlotsOf<Cells>::count>([&](auto t) {
      constexpr double weight = SlotsOf<Cells>::weight(t);
      saved[t] = cells.outgoing(cell.at, side.entering[t]) + weight * density_jump;
    });
  }
  double* slots = step.side_saved + SlotsOf<Cells>::count * cell.index;
  unroll<SlotsOf<Cells>::count>([&](auto t) { slots[t] = saved[t]; });
}

/// f = the saved G + the side's amplitude × the slot's term.
template <class Cells>
WAKELINE_INLINE void apply_boundary(const Cells& cells, const SideLink& link,
                                    const StepData& step) {
  cells.incoming(link.at, link.q) = static_cast<typename Cells::Real>(
      step.side_saved_before[link.slot] +
      step.side_amplitudes[link.side] * step.side_terms[link.slot]);
}

/// Sets the normal momentum of a bounce-back inlet's cell to exactly that of its wall terms. Left
/// to the links alone, TRT lets a zigzag grow along the inlet once the flow crosses a cell ten
/// times faster than viscosity does.
template <class Cells>
WAKELINE_INLINE void impose_inflow(const Cells& cells, const SideCondition& side,
                                   const SideCell& cell, const StepData& step) {
  const auto g = [&](int q) -> double { return cells.incoming(cell.at, q); };
  double missing = 0;
  unroll<SlotsOf<Cells>::count>([&](auto t) {
    missing +=
        step.side_amplitudes[cell.side] * step.side_terms[SlotsOf<Cells>::count * cell.index + t] -
        (g(side.entering[t]) - g(side.leaving[t]));
  });
  cells.incoming(cell.at, side.entering[SlotsOf<Cells>::normal]) +=
      static_cast<typename Cells::Real>(missing);
}

/// Rebuilds the entering populations from the others (Zou & He 1997).
/// An inlet cell's first side terms are its inward and parallel velocities, before the ramp.
template <class Cells>
WAKELINE_INLINE void impose_zou_he(const Cells& cells, const SideCondition& side,
                                   const SideCell& cell, const StepData& step) {
  const auto g = [&](int q) -> double { return cells.incoming(cell.at, q); };
  double known = 0;  // rho - 1 - inward momentum
  unroll<SlotsOf<Cells>::count>(
      [&](auto t) { known += g(side.parallel[t]) + 2 * g(side.leaving[t]); });

  const double amplitude = step.side_amplitudes[cell.side];
  double inward = amplitude - known;
  Vec2 missing;  // of the momentum along the side
  if (side.rule == SideCondition::Rule::zou_he_inlet) {
    const double* velocity = step.side_terms + SlotsOf<Cells>::count * cell.index;
    const double density = (1 + known) / (1 - amplitude * velocity[0]);
    inward = density * amplitude * velocity[0];
    missing = density * amplitude * Vec2{velocity[1], velocity[2]};
  }
  using Slot = SlotsOf<Cells>;
  unroll<Slot::normal>([&](auto t) {
    constexpr Vec2 along = Slot::along_side(t);
    missing += (g(side.parallel[Slot::count - 1 - t]) - g(side.parallel[t])) * along;
  });
  unroll<Slot::count>([&](auto t) {
    constexpr double weight = Slot::weight(t);
    constexpr Vec2 along = Slot::along_side(t);
    cells.incoming(cell.at, side.entering[t]) =
        static_cast<typename Cells::Real>(g(side.leaving[Slot::count - 1 - t]) +
                                          6 * weight * inward + 18 * weight * dot(along, missing));
  });
}

/// For the cells of inlets and of Zou–He outlets, once all their populations have arrived.
template <class Cells>
WAKELINE_INLINE void impose_side_values(const Cells& cells, const SideCell& cell,
                                        const StepData& step) {
  const SideCondition& side = step.sides[cell.side];
  if (side.rule == SideCondition::Rule::inlet) return impose_inflow(cells, side, cell, step);
  impose_zou_he(cells, side, cell, step);
}

}  // namespace wakeline::lattice
