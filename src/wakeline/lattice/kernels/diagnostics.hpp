#pragma once

#include "wakeline/exec/arithmetic.hpp"
#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/limits.hpp"

namespace wakeline::lattice {

/// The health guard. Between full inspections it checks every `row_spacing`th row at every
/// `interval`th step, to catch an instability while it is small enough to show where it began.
namespace guard {
inline constexpr int interval = 16, row_spacing = 8;
}  // namespace guard

/// 0 for a cell within the health guard's limits; 1 for one outside them, or not finite.
template <class Value>
WAKELINE_INLINE Value unhealthy(const Flow<Value>& flow) {
  const Value speed_squared = inner<D3Q27>(flow.velocity, flow.velocity);
  const auto within = flow.excess_density >= Value(limits::min_density - 1) &&
                      flow.excess_density <= Value(limits::max_density - 1) &&
                      speed_squared <= Value(limits::max_speed * limits::max_speed);
  return exec::select(within, Value(0), Value(1));
}

/// Sums over fluid cells, in lattice units. A solid cell counts as fluid at rest, which adds
/// nothing.
template <class Value>
struct Diagnostics {
  Value excess_density = 0, speed_squared = 0, max_speed_squared = 0, unhealthy_cells = 0;
  Value excess_density_squared = 0;
  /// Squares of the change since the last inspection that tracked it.
  Value ux_change = 0, uy_change = 0, uz_change = 0, density_change = 0;

  WAKELINE_INLINE void count(const Flow<Value>& flow) {
    const Value squared = inner<D3Q27>(flow.velocity, flow.velocity);
    merge({flow.excess_density, squared, squared, unhealthy(flow),
           flow.excess_density * flow.excess_density});
  }

  WAKELINE_INLINE void count_change(const Flow<Value>& now, const Flow<Value>& before) {
    const auto square = [](const Value& value) { return value * value; };
    ux_change += square(now.velocity.x - before.velocity.x);
    uy_change += square(now.velocity.y - before.velocity.y);
    uz_change += square(now.velocity.z - before.velocity.z);
    density_change += square(now.excess_density - before.excess_density);
  }

  WAKELINE_INLINE void merge(const Diagnostics& other) {
    excess_density += other.excess_density;
    speed_squared += other.speed_squared;
    max_speed_squared = exec::select(other.max_speed_squared > max_speed_squared,
                                     other.max_speed_squared, max_speed_squared);
    unhealthy_cells += other.unhealthy_cells;
    excess_density_squared += other.excess_density_squared;
    ux_change += other.ux_change;
    uy_change += other.uy_change;
    uz_change += other.uz_change;
    density_change += other.density_change;
  }

  template <class Convert>
  WAKELINE_INLINE Diagnostics<double> converted(Convert to) const {
    return {
        to(excess_density),         to(speed_squared), to(max_speed_squared), to(unhealthy_cells),
        to(excess_density_squared), to(ux_change),     to(uy_change),         to(uz_change),
        to(density_change)};
  }
};

}  // namespace wakeline::lattice
