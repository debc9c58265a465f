#pragma once

#include <array>
#include <cstdint>

#include "wakeline/lattice/kernels/moment_space.hpp"
#include "wakeline/lattice/kernels/moments.hpp"
#include "wakeline/lattice/kernels/step_data.hpp"

// To a patch, an interface is one more boundary. Its donor cells give their moments to the other
// level, and its links take populations from ghost cells that the other level has filled.
// kernels/transfer.hpp makes the ghosts from the donors. Across an interface, with the finer patch
// on the right:
//
//                   interface
//     coarse   |  donor  |  donor  |  ghost  |
//     fine          |ghost|    |    |donor donor
namespace wakeline::lattice {

/// Where the moments up to the second order stand in a list. A shear is named by the axis that it
/// lacks.
template <class Stencil>
struct LowMoments {
  static constexpr int axes = Stencil::dimensions, count = axes == 2 ? 6 : 10, density = 0;

  template <class Value>
  using List = std::array<Value, count>;

  static constexpr int momentum(int a) { return 1 + a; }
  static constexpr int second(int a, int b) {
    return a == b ? 1 + axes + a : 1 + 2 * axes + (axes == 2 ? 0 : 3 - a - b);
  }
};

/// Like the populations, they are less those of the fluid at rest.
template <class Value, std::size_t Size>
WAKELINE_INLINE auto low_moments(const std::array<Value, Size>& f) {
  if constexpr (Size == D2Q9::size) {
    const Moments<D2Q9, Value> m = moments(f);
    const Value diagonal = m.sum[2] + m.sum[3];
    return std::array{m.excess_density,    m.momentum.x,        m.momentum.y,
                      m.sum[0] + diagonal, m.sum[1] + diagonal, m.sum[2] - m.sum[3]};
  } else {
    constexpr int x = moment_space::unit(0), y = moment_space::unit(1), z = moment_space::unit(2);
    const auto m = moment_space::moments_of(f);
    return std::array{m[0],     m[x],     m[y],     m[z],     m[2 * x],
                      m[2 * y], m[2 * z], m[y + z], m[z + x], m[x + y]};
  }
}

/// Donor cells that follow each other along x.
struct DonorRun {
  Cell3 at;
  int count, place, stride;  ///< of their places among the donors
  bool feeds_parent;         ///< which needs them at every second step
  Vector<float> half_acceleration;
};

/// The links in one direction into cells that follow each other along x, from ghosts that do.
struct InterfaceRun {
  Cell3 at;
  int count, place;
  std::uint8_t q;
  bool is_from_parent;
  float weight;   ///< the direction's
  float impulse;  ///< 3 w c·a / 2: a population is stored half a step of the force ahead
};

/// The momentum is the fluid's, which is half a step of the force ahead of the populations'.
template <class Value, std::size_t Size>
WAKELINE_INLINE auto donor_moments(const std::array<Value, Size>& f, const DonorRun& run) {
  using M = LowMoments<StencilOf<Size>>;
  const std::array push{run.half_acceleration.x, run.half_acceleration.y, run.half_acceleration.z};
  auto m = low_moments(f);
  unroll<M::axes>([&](auto a) { m[M::momentum(a)] += Value(push[a]); });
  return m;
}

template <class Real, std::size_t Size>
WAKELINE_INLINE void store_donor(const std::array<Real, Size>& f, const DonorRun& run, int n,
                                 const InterfaceData& data) {
  const auto m = donor_moments(f, run);
  Real* place = static_cast<Real*>(data.donors) + run.place + n * run.stride;
  unroll<LowMoments<StencilOf<Size>>::count>([&](auto k) { place[k * data.donor_pitch] = m[k]; });
}

WAKELINE_INLINE bool is_due(const DonorRun& run, const InterfaceData& data) {
  return data.ends_parent_step || !run.feeds_parent;
}

/// It must come before the collision, which at tau = 1 leaves nothing of the stresses.
template <class Cells>
WAKELINE_INLINE void give_moments(const Cells& cells, const DonorRun& run, const StepData& step) {
  using Stencil = typename Cells::Stencil;
  if (!is_due(run, step.interface)) return;
  for (int n = 0; n < run.count; ++n) {
    const Cell3 cell{run.at[0] + n, run.at[1], run.at[2]};
    Populations<Stencil, typename Cells::Real> f;
    unroll<Stencil::size>([&](auto q) { f[q] = cells.incoming(cell, q); });
    store_donor(f, run, n, step.interface);
  }
}

/// A parent gives its ghosts at the two ends of its step. The second of a child's two steps takes
/// their mean.
template <class Cells>
WAKELINE_INLINE void apply_boundary(const Cells& cells, const InterfaceRun& run,
                                    const StepData& step) {
  using Real = typename Cells::Real;
  const InterfaceData& data = step.interface;
  const Real* ghosts = static_cast<const Real*>(data.ghosts) + run.place;
  const Real *before = ghosts + (run.is_from_parent ? data.before : 0),
             *after = ghosts + (run.is_from_parent ? data.after : 0);
  const Real added = run.impulse + (run.is_from_parent ? run.weight * Real(data.density) : 0);
  // The CPU has a patch's cells in their natural order, and a device's runs are one cell long.
  Real* f = &cells.incoming(run.at, run.q);
  if (run.count == 1) return void(*f = Real(0.5) * (*before + *after) + added);
  for (int n = 0; n < run.count; ++n) f[n] = Real(0.5) * (before[n] + after[n]) + added;
}

}  // namespace wakeline::lattice
